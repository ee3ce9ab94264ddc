package qbash.gateway.edge.rest;

import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import qbash.contracts.credential.Scope;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.ScimError;
import qbash.contracts.text.Ids;
import qbash.gateway.backend.RegistryClient;
import qbash.gateway.http.ErrorFormat;
import qbash.gateway.http.PathValidator;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.pipeline.RequestAuthorizer;
import qbash.runtime.transport.ServiceClient;

/** SCIM, and the part of {@code /api/v1} that is authenticated here and answered by the registry. */
@Singleton
class RegistryRoutes {
    /** The same for everyone, and fetched by editors and generators that have no token. */
    private static final List<String> PUBLIC_DOCUMENTS = List.of("/api/v1/openapi.json", "/api/v1/manifest/schema");

    private static final Pattern OWN_RUN = Pattern.compile("/api/v1/runs/([^/]+)(/answer|/stop|/files)?");
    private static final String SCIM = "/scim/v2/";
    private static final ErrorFormat SCIM_FORMAT = new ErrorFormat("application/scim+json", ScimError::describe);

    private final RequestAuthorizer authorizer;
    private final RequestBodyReader bodies;
    private final RegistryClient registry;
    private final TaskKeys taskKeys;

    RegistryRoutes(RequestAuthorizer authorizer, RequestBodyReader bodies, RegistryClient registry, TaskKeys taskKeys) {
        this.authorizer = authorizer;
        this.bodies = bodies;
        this.registry = registry;
        this.taskKeys = taskKeys;
    }

    void register(@Observes Router router) {
        for (String path : PUBLIC_DOCUMENTS) {
            router.get(path)
                    .handler(RouteHandler.serve(
                            _ -> registry.publicDocument(path).map(RegistryRoutes::passOn)));
        }
        router.route("/api/v1/*")
                .handler(RouteHandler.serve(
                        exchange -> forward(exchange, PathValidator::isPlain).map(RegistryRoutes::passOn)));
        router.route(SCIM + "*").handler(RouteHandler.serve(this::forwardScim));
    }

    private Future<Reply> forwardScim(RoutingContext exchange) {
        SCIM_FORMAT.useFor(exchange);
        return forward(exchange, path -> PathValidator.isPlainWithin(SCIM, path))
                .map(reply -> {
                    exchange.response().putHeader(HttpHeaders.CONTENT_TYPE, SCIM_FORMAT.mediaType());
                    Optional.ofNullable(reply.headers().get(HttpHeaders.LOCATION))
                            .ifPresent(url -> exchange.response().putHeader(HttpHeaders.LOCATION, url));
                    return passOn(reply);
                });
    }

    private Future<ServiceClient.Reply> forward(RoutingContext exchange, Predicate<String> isPlain) {
        HttpServerRequest request = exchange.request();
        String path = exchange.normalizedPath();
        return authorizer
                .anyToken(request.headers())
                .compose(key -> taskKeys.admitToRun(key, runIn(path)))
                .compose(key -> {
                    if (!isPlain.test(path)) {
                        throw new QbashException(ErrorCode.NOT_FOUND, "There is nothing at this address.");
                    }
                    boolean plans = path.equals("/api/v1/manifest/apply")
                            && exchange.queryParam("dry_run").equals(List.of("true"));
                    Scope scope = request.method().equals(HttpMethod.GET) || plans ? Scope.API_READ : Scope.API_WRITE;
                    if (path.matches("/api/v1/(runs|files)/.+")) {
                        key.limits().requireUnlessCalling(scope);
                    } else {
                        key.limits().require(scope);
                    }
                    String uri = request.query() == null ? path : path + "?" + request.query();
                    return bodies.read(exchange, key.caller())
                            .compose(body -> registry.forward(key, request.method(), uri, body));
                });
    }

    private static Optional<UUID> runIn(String path) {
        Matcher ofRun = OWN_RUN.matcher(path);
        return ofRun.matches() ? Ids.parse(ofRun.group(1)) : Optional.empty();
    }

    private static Reply passOn(ServiceClient.Reply reply) {
        return new Reply(reply.status(), reply.body());
    }
}
