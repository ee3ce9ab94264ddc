package qbash.gateway.edge.rest;

import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import qbash.contracts.operation.BuiltInOperations;
import qbash.gateway.edge.rest.OperationRoutes.Route;
import qbash.gateway.pipeline.RequestAuthorizer;

/** A graph's operations as routes. */
@Singleton
class GraphRoutes {
    private static final List<Route> ROUTES = List.of(
            new Route(HttpMethod.GET, "/query", "graph_query"),
            new Route(HttpMethod.GET, "/neighbors", "graph_neighbors"),
            new Route(HttpMethod.GET, "/facts", "graph_list_facts"),
            new Route(HttpMethod.POST, "/facts", "graph_propose"),
            new Route(HttpMethod.POST, "/reviews", "graph_review"),
            new Route(HttpMethod.GET, "/entities", "graph_list_entities"),
            new Route(HttpMethod.POST, "/merges", "graph_merge"),
            new Route(HttpMethod.GET, "/status", "graph_status"));

    private final RequestAuthorizer authorizer;
    private final OperationRoutes routes;

    GraphRoutes(RequestAuthorizer authorizer, OperationRoutes routes) {
        this.authorizer = authorizer;
        this.routes = routes;
    }

    /** Ahead of {@link RegistryRoutes}, which takes all the rest. */
    void register(@Observes @Priority(0) Router router) {
        routes.register(
                router,
                "/api/v1/graphs/:graph",
                ROUTES,
                (route, exchange) -> authorizer.toGraph(
                        exchange.request().headers(),
                        exchange.pathParam("graph"),
                        route.hasBody(),
                        BuiltInOperations.GRAPH_REVIEWS.contains(route.operation())));
    }
}
