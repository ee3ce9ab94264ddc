package qbash.gateway.console;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import qbash.contracts.credential.Tokens;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RouteHandler;
import qbash.runtime.concurrent.Blocking;

/** The console's files. They hold nobody's data, so anyone may read them. */
@Singleton
class ConsoleRoutes {
    /** The component library and the editor write style elements, and give them the nonce. */
    private static final String PAGE_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; "
                    + "media-src data:; connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    /** An app, or an upstream's view, runs its own scripts with no origin and no network. Its forms fire their events, and go nowhere. */
    private static final String VIEW_POLICY =
            "sandbox allow-scripts allow-forms; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
                    + "img-src data: blob:; media-src data: blob:; font-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

    private final ConsoleFiles files;

    ConsoleRoutes(ConsoleFiles files) {
        this.files = files;
    }

    void register(@Observes Router router) {
        router.get("/")
                .handler(exchange -> exchange.response()
                        .setStatusCode(303)
                        .putHeader("Location", "/console/")
                        .end());
        router.get("/console/assets/:asset").handler(RouteHandler.serve(this::sendAsset));
        router.get("/console/view").handler(exchange -> {
            // This covers what a content security policy does not: WebRTC, and looking up names ahead.
            exchange.response().putHeader("Connection-Allowlist", "()").putHeader("X-DNS-Prefetch-Control", "off");
            sendPage(exchange, VIEW_POLICY, files.viewFrame());
        });
        router.get("/console/*").handler(this::sendConsole);
        router.get("/apps/:slug").handler(this::sendConsole);
    }

    private void sendConsole(RoutingContext exchange) {
        String nonce = Tokens.generate("");
        sendPage(exchange, PAGE_POLICY.replace("{nonce}", nonce), files.page(nonce));
    }

    private static void sendPage(RoutingContext exchange, String policy, String html) {
        respond(exchange, "text/html; charset=utf-8", "no-store")
                .putHeader("Content-Security-Policy", policy)
                .putHeader("Referrer-Policy", "no-referrer")
                .end(html);
    }

    /** An asset's name has the hash of its content. */
    private Future<Reply> sendAsset(RoutingContext exchange) {
        String name = exchange.pathParam("asset");
        return Blocking.offLoop(exchange.vertx(), () -> files.asset(name)).map(gzip -> {
            respond(
                            exchange,
                            name.endsWith(".css")
                                    ? "text/css"
                                    : name.endsWith(".svg") ? "image/svg+xml" : "text/javascript",
                            "public, max-age=31536000, immutable")
                    .putHeader("Content-Encoding", "gzip")
                    .end(Buffer.buffer(gzip));
            return Reply.STREAMED;
        });
    }

    private static HttpServerResponse respond(RoutingContext exchange, String type, String caching) {
        return exchange.response()
                .putHeader("Content-Type", type)
                .putHeader("Cache-Control", caching)
                .putHeader("X-Content-Type-Options", "nosniff");
    }
}
