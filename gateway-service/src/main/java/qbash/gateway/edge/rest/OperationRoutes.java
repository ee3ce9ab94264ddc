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
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.text.StoredText;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.Outcome;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.pipeline.Pipeline;
import qbash.runtime.budget.LargeJson;

/** Serves the operations of a folder or a graph as routes. The path, and the query of a GET or DELETE or else the body, are the arguments. */
@Singleton
class OperationRoutes {
    /** The part of a path that names the folder or the graph. */
    private static final Set<String> SUBJECTS = Set.of("folder", "graph");

    record Route(HttpMethod method, String path, String operation, int status) {
        Route(HttpMethod method, String path, String operation) {
            this(method, path, operation, 200);
        }

        boolean hasBody() {
            return !method.equals(HttpMethod.GET) && !method.equals(HttpMethod.DELETE);
        }
    }

    private final RequestBodyReader bodies;
    private final Pipeline pipeline;

    OperationRoutes(RequestBodyReader bodies, Pipeline pipeline) {
        this.bodies = bodies;
        this.pipeline = pipeline;
    }

    void register(
            Router router, String base, List<Route> routes, BiFunction<Route, RoutingContext, AccessCheck> access) {
        routes.forEach(route -> router.route(route.method(), base + route.path())
                .handler(RouteHandler.serve(exchange -> call(route, exchange, access.apply(route, exchange)))));
    }

    private Future<Reply> call(Route route, RoutingContext exchange, AccessCheck access) {
        return access.admit()
                .compose(auth -> bodies.read(exchange, auth.caller()))
                .compose(body -> LargeJson.read(body, json -> arguments(route, exchange, json)))
                .compose(arguments -> pipeline.call(
                        access,
                        CallRequest.brief(route.operation(), tools -> tools.named(route.operation()), arguments)))
                .map(outcome -> switch (outcome) {
                    case Outcome.Result(JsonNode result) ->
                        Reply.json(
                                route.status(),
                                new JsonText(result.at("/content/0/text").asText()));
                    case Outcome.Failure(QbashException reason) -> throw reason;
                    default -> throw new IllegalStateException("The memory service answers at once");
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
                        exchange.pathParams().entrySet().stream().filter(part -> !SUBJECTS.contains(part.getKey())))
                .forEach(given -> {
                    if (arguments.replace(given.getKey(), TextNode.valueOf(given.getValue())) != null) {
                        throw invalid("'%s' is given twice.".formatted(StoredText.clean(given.getKey(), 100)));
                    }
                });
        return arguments;
    }

    private static QbashException invalid(String reason) {
        return new QbashException(ErrorCode.INVALID_REQUEST, reason);
    }
}
