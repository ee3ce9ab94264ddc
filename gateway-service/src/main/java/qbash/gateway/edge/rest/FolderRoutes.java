package qbash.gateway.edge.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.text.StoredText;
import qbash.gateway.backend.MemoryClient;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.Outcome;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.pipeline.Pipeline;
import qbash.gateway.pipeline.RequestAuthorizer;
import qbash.runtime.budget.LargeJson;

/** A folder's operations as routes. The path, and the query of a GET or DELETE or else the body, are the arguments. */
@Singleton
class FolderRoutes {
    private static final String FOLDER = "/api/v1/folders/:folder";
    private static final String DOCUMENT = "/documents/:memory_id";

    private static final String EXPORT = "memories_export";

    private record Route(HttpMethod method, String path, String operation, int status) {
        Route(HttpMethod method, String path, String operation) {
            this(method, path, operation, 200);
        }

        boolean hasBody() {
            return !method.equals(HttpMethod.GET) && !method.equals(HttpMethod.DELETE);
        }
    }

    private static final List<Route> ROUTES = List.of(
            new Route(HttpMethod.GET, "/documents", "memories_query"),
            new Route(HttpMethod.POST, "/documents", "memories_create", 201),
            new Route(HttpMethod.GET, DOCUMENT, "memories_get"),
            new Route(HttpMethod.PATCH, DOCUMENT, "memories_update"),
            new Route(HttpMethod.DELETE, DOCUMENT, "memories_delete"),
            new Route(HttpMethod.POST, DOCUMENT + "/append", "memories_append"),
            new Route(HttpMethod.POST, DOCUMENT + "/edit", "memories_edit"),
            new Route(HttpMethod.POST, DOCUMENT + "/archive", "memories_archive"),
            new Route(HttpMethod.POST, DOCUMENT + "/unarchive", "memories_unarchive"),
            new Route(HttpMethod.POST, DOCUMENT + "/restore", "memories_restore"),
            new Route(HttpMethod.GET, DOCUMENT + "/history", "memories_history"),
            new Route(HttpMethod.GET, DOCUMENT + "/propositions", "memories_get_propositions"),
            new Route(HttpMethod.GET, "/search", "memories_search"),
            new Route(HttpMethod.GET, "/vector-search", "memories_vector_search"),
            new Route(HttpMethod.GET, "/grep", "memories_grep"),
            new Route(HttpMethod.GET, "/status", "memories_status"),
            new Route(HttpMethod.POST, "/imports", "memories_import", 202),
            new Route(HttpMethod.GET, "/imports", "memories_list_imports"),
            new Route(HttpMethod.GET, "/imports/:import_id", "memories_get_import"));

    private final RequestAuthorizer authorizer;
    private final RequestBodyReader bodies;
    private final Pipeline pipeline;
    private final MemoryClient memory;

    FolderRoutes(RequestAuthorizer authorizer, RequestBodyReader bodies, Pipeline pipeline, MemoryClient memory) {
        this.authorizer = authorizer;
        this.bodies = bodies;
        this.pipeline = pipeline;
        this.memory = memory;
    }

    /** Ahead of {@link RegistryRoutes}, which takes all the rest. */
    void register(@Observes @Priority(0) Router router) {
        ROUTES.forEach(route -> router.route(route.method(), FOLDER + route.path())
                .handler(RouteHandler.serve(exchange -> call(route, exchange))));
        router.get(FOLDER + "/export").handler(RouteHandler.serve(this::export));
    }

    private Future<Reply> call(Route route, RoutingContext exchange) {
        AccessCheck access = access(exchange);
        return access.admit()
                .compose(auth -> bodies.read(exchange, auth.caller()))
                .compose(body -> LargeJson.read(body, json -> arguments(route, exchange, json)))
                .compose(arguments -> pipeline.call(
                        access,
                        CallRequest.brief(route.operation(), folder -> folder.named(route.operation()), arguments)))
                .map(outcome -> switch (outcome) {
                    case Outcome.Result(JsonNode result) ->
                        Reply.json(
                                route.status(),
                                new JsonText(result.at("/content/0/text").asText()));
                    case Outcome.Failure(QbashException reason) -> throw reason;
                    default -> throw new IllegalStateException("A folder answers at once");
                });
    }

    private static ObjectNode arguments(Route route, RoutingContext exchange, Buffer body) {
        MultiMap query = exchange.queryParams();
        if (route.hasBody() ? !query.isEmpty() : body.length() > 0) {
            throw invalid(route.hasBody() ? "This route takes no query parameters." : "This route takes no body.");
        }
        if (!((body.length() == 0 ? Json.object() : Json.readRequest(body.getBytes()))
                instanceof ObjectNode arguments)) {
            throw invalid("The body must be a JSON object.");
        }
        Stream.concat(
                        query.entries().stream(),
                        exchange.pathParams().entrySet().stream()
                                .filter(part -> !part.getKey().equals("folder")))
                .forEach(given -> {
                    if (arguments.replace(given.getKey(), TextNode.valueOf(given.getValue())) != null) {
                        throw invalid("'%s' is given twice.".formatted(StoredText.clean(given.getKey(), 100)));
                    }
                });
        return arguments;
    }

    /** The pipeline counts and records it. The zip is too large to come back that way. */
    private Future<Reply> export(RoutingContext exchange) {
        AccessCheck access = access(exchange);
        return pipeline.call(access, CallRequest.brief(EXPORT, folder -> folder.named(EXPORT), Json.object()))
                .compose(outcome -> outcome instanceof Outcome.Failure(QbashException reason)
                        ? Future.failedFuture(reason)
                        : access.admit())
                .map(auth -> auth.admission().packageKey())
                .compose(folder -> memory.export(new FolderKey(folder.organizationId(), folder.id())))
                .map(zip -> {
                    exchange.response()
                            .setChunked(true)
                            .putHeader("Content-Disposition", "attachment; filename=\"folder.zip\"");
                    return Downloads.passOn(zip, exchange.response(), "Content-Type");
                });
    }

    private AccessCheck access(RoutingContext exchange) {
        boolean writes = !exchange.request().method().equals(HttpMethod.GET);
        return authorizer.toFolder(exchange.request().headers(), exchange.pathParam("folder"), writes);
    }

    private static QbashException invalid(String reason) {
        return new QbashException(ErrorCode.INVALID_REQUEST, reason);
    }
}
