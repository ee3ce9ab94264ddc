package qbash.gateway.signin;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import qbash.contracts.packages.ServerArea;
import qbash.contracts.signin.SignInMessages;
import qbash.gateway.GatewaySettings;
import qbash.gateway.backend.TokenClient;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RouteHandler;
import qbash.runtime.http.PublicAddress;

/** The sign-in pages and the authorization server. They are the token service's, and are served at the public origin. */
@Singleton
class SignInRoutes {
    /** Anyone can send these, with no token. */
    private static final int MAX_BODY_BYTES = 32 * 1024;

    private static final List<String> ROUTES = List.of(
            "GET /sign-in",
            "POST /sign-in",
            "GET /sign-in/link",
            "POST /sign-in/link",
            "GET /sign-in/second-factor",
            "POST /sign-in/second-factor",
            "GET /sign-in/second-factor/setup",
            "POST /sign-in/second-factor/setup",
            "POST /sign-in/second-factor/remove",
            "GET /sign-in/command-line",
            "POST /sign-in/command-line",
            "GET /sign-in/oidc",
            "GET /sign-in/page.js",
            "GET /sign-in/style.css",
            "POST /sign-out",
            "POST /console/session",
            "GET /account",
            "POST /account/password",
            "POST /account/keys",
            "POST /account/keys/revoke",
            "POST /account/apps/sign-out",
            "GET /connect",
            "POST /connect",
            "GET /connect/new",
            "POST /connect/new",
            "GET /connect/callback",
            "GET /connect/client.json",
            "GET /.well-known/jwks.json",
            "GET /authorize",
            "POST /authorize",
            "POST /token",
            "POST /register",
            "POST /revoke");
    private static final String METADATA = "/.well-known/oauth-authorization-server";
    /** A script cannot read a redirect, so with this header it gets the {@code Location} in a 204. */
    private static final String NO_REDIRECT_HEADER = "Qbash-No-Redirect";

    private static final List<String> REQUEST_HEADERS =
            List.of("Authorization", "Content-Type", "Cookie", "Sec-Fetch-Site", SignInMessages.BROWSER_KEY_HEADER);
    private static final List<String> RESPONSE_HEADERS =
            List.of("Content-Type", "Location", "Retry-After", "Set-Cookie", "WWW-Authenticate");

    /** There is no {@code form-action}: browsers would apply it to the redirect back to the client. */
    private static final Map<String, String> PAGE_HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self'; base-uri 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "no-referrer");

    private final RequestBodyReader bodies;
    private final TokenClient tokenService;
    private final URI publicUrl;
    private final int trustedProxies;

    SignInRoutes(RequestBodyReader bodies, TokenClient tokenService, PublicAddress address, GatewaySettings settings) {
        this.bodies = bodies;
        this.tokenService = tokenService;
        this.publicUrl = address.url();
        this.trustedProxies = settings.trustedProxies();
    }

    void register(@Observes Router router) {
        for (String route : ROUTES) {
            String[] parts = route.split(" ", 2);
            router.route(HttpMethod.valueOf(parts[0]), parts[1])
                    .handler(RouteHandler.serve(exchange -> relay(exchange, parts[1])));
        }
        // Some clients look for it under the server's own path.
        Stream.concat(Stream.of(""), Stream.of(ServerArea.values()).map(area -> area.path(":slug")))
                .forEach(path ->
                        router.get(METADATA + path).handler(RouteHandler.serve(exchange -> relay(exchange, METADATA))));
    }

    /** The path is ours and not the request's, so nothing else in the token service can be reached this way. */
    private Future<Reply> relay(RoutingContext exchange, String path) {
        HttpServerRequest request = exchange.request();
        String address = ClientAddresses.of(request, trustedProxies);
        MultiMap headers = copy(REQUEST_HEADERS, request.headers(), MultiMap.caseInsensitiveMultiMap())
                .set("X-Forwarded-Proto", publicUrl.getScheme())
                .set("X-Forwarded-Host", publicUrl.getRawAuthority())
                .set(SignInMessages.CLIENT_ADDRESS_HEADER, address);
        String uri = request.query() == null ? path : path + "?" + request.query();
        return bodies.readAnonymous(exchange, address, MAX_BODY_BYTES)
                .compose(body -> tokenService.relay(request.method(), uri, headers, body))
                .map(reply -> {
                    copy(RESPONSE_HEADERS, reply.headers(), exchange.response().headers())
                            .addAll(PAGE_HEADERS);
                    return reply.status() / 100 == 3 && request.headers().contains(NO_REDIRECT_HEADER)
                            ? new Reply(204, Buffer.buffer())
                            : new Reply(reply.status(), reply.body());
                });
    }

    private static MultiMap copy(List<String> names, MultiMap from, MultiMap to) {
        names.forEach(name -> from.getAll(name).forEach(value -> to.add(name, value)));
        return to;
    }
}
