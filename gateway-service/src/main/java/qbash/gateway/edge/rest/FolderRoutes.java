package qbash.gateway.edge.rest;

import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderKey;
import qbash.gateway.backend.MemoryClient;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.Outcome;
import qbash.gateway.edge.rest.OperationRoutes.Route;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.pipeline.Pipeline;
import qbash.gateway.pipeline.RequestAuthorizer;

/** A folder's operations as routes. */
@Singleton
class FolderRoutes {
    private static final String FOLDER = "/api/v1/folders/:folder";
    private static final String DOCUMENT = "/documents/:memory_id";

    private static final String EXPORT = "memories_export";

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
            new Route(HttpMethod.GET, "/imports/:import_id", "memories_get_import"),
            new Route(HttpMethod.GET, "/sources", "memories_list_sources"),
            new Route(HttpMethod.POST, "/syncs", "memories_sync", 202));

    private final RequestAuthorizer authorizer;
    private final OperationRoutes routes;
    private final Pipeline pipeline;
    private final MemoryClient memory;

    FolderRoutes(RequestAuthorizer authorizer, OperationRoutes routes, Pipeline pipeline, MemoryClient memory) {
        this.authorizer = authorizer;
        this.routes = routes;
        this.pipeline = pipeline;
        this.memory = memory;
    }

    /** Ahead of {@link RegistryRoutes}, which takes all the rest. */
    void register(@Observes @Priority(0) Router router) {
        routes.register(router, FOLDER, ROUTES, (_, exchange) -> access(exchange));
        router.get(FOLDER + "/export").handler(RouteHandler.serve(this::export));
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
}
