package qbash.gateway.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.Json;
import qbash.common.json.RequestSchema;
import qbash.common.run.RunView;
import qbash.gateway.backend.RegistryClient;
import qbash.gateway.http.Bodies;
import qbash.gateway.http.Endpoint;
import qbash.gateway.http.Reply;
import qbash.gateway.pipeline.Call;
import qbash.gateway.pipeline.Gate;
import qbash.gateway.pipeline.Gates;
import qbash.gateway.pipeline.Outcome;
import qbash.gateway.pipeline.Pipeline;

/** {@code /api/v1}. Calls go through the pipeline; the rest is authenticated here and answered by the registry. */
@Singleton
class ApiRoutes {
    record StartRun(@Nullable JsonNode inputs) {}

    private static final RequestSchema<StartRun> START_RUN = new RequestSchema<>(StartRun.class, """
            {"type": "object", "properties": {"inputs": {"type": "object"}}, "additionalProperties": false}
            """);

    /** The registry must read the path as we did, or a request for the API could reach an internal route. */
    private static final Pattern PLAIN_PATH = Pattern.compile("/api/v1(/[\\w~%-][\\w~%.-]*)+/?");

    private final Gates gates;
    private final Bodies bodies;
    private final Pipeline pipeline;
    private final RegistryClient registry;

    ApiRoutes(Gates gates, Bodies bodies, Pipeline pipeline, RegistryClient registry) {
        this.gates = gates;
        this.bodies = bodies;
        this.pipeline = pipeline;
        this.registry = registry;
    }

    void register(@Observes Router router) {
        router.post("/api/v1/tasks/:task/runs").handler(Endpoint.serve(this::startRun));
        router.route("/api/v1/*").handler(Endpoint.serve(this::forward));
    }

    private Future<Reply> startRun(RoutingContext exchange) {
        Gate gate = gates.toTask(exchange.request().headers(), exchange.pathParam("task"));
        return gate.admit()
                .compose(_ -> bodies.read(exchange.request()))
                .map(body -> requireNonNullElse(START_RUN.read(body.getBytes()).inputs(), Json.object()))
                .compose(inputs -> pipeline.call(
                        gate, new Call(task -> task.definition().tools().getFirst(), inputs)))
                .map(outcome -> switch (outcome) {
                    case Outcome.Run(RunView run, int _) -> Reply.json(202, run);
                    case Outcome.Failure(QbashException reason) -> throw reason;
                    case Outcome.Result _ -> throw new IllegalStateException("A task's call gave no run");
                });
    }

    private Future<Reply> forward(RoutingContext exchange) {
        HttpServerRequest request = exchange.request();
        String path = exchange.normalizedPath();
        return gates.platformCaller(request.headers())
                .compose(caller -> {
                    if (!PLAIN_PATH.matcher(path).matches()
                            || path.toLowerCase(Locale.ROOT).contains("%2f")) {
                        throw new QbashException(ErrorCode.NOT_FOUND, "There is nothing at this address.");
                    }
                    String uri = request.query() == null ? path : path + "?" + request.query();
                    return bodies.read(request).compose(body -> registry.forward(caller, request.method(), uri, body));
                })
                .map(reply -> new Reply(reply.status(), reply.body()));
    }
}
