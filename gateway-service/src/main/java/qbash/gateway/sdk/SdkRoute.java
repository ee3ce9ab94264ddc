package qbash.gateway.sdk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.vertx.http.ManagementInterface;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import qbash.common.json.Json;
import qbash.common.run.SdkCall;
import qbash.gateway.http.Bodies;
import qbash.gateway.http.Endpoint;
import qbash.gateway.http.Reply;
import qbash.gateway.pipeline.Call;
import qbash.gateway.pipeline.Gate;
import qbash.gateway.pipeline.Gates;
import qbash.gateway.pipeline.OutcomeResults;
import qbash.gateway.pipeline.Pipeline;

/** The calls of running tasks, on the internal port. Their credential is the attempt's token. */
@Singleton
class SdkRoute {
    private final Gates gates;
    private final Bodies bodies;
    private final Pipeline pipeline;
    private final OutcomeResults results;

    SdkRoute(Gates gates, Bodies bodies, Pipeline pipeline, OutcomeResults results) {
        this.gates = gates;
        this.bodies = bodies;
        this.pipeline = pipeline;
        this.results = results;
    }

    void register(@Observes ManagementInterface internal) {
        internal.router().post("/internal/sdk/calls").handler(Endpoint.serve(this::answer));
    }

    private Future<Reply> answer(RoutingContext exchange) {
        Gate gate = gates.toBindings(exchange.request().headers());
        // On this port, Quarkus has read the body already.
        Buffer body = requireNonNullElse(exchange.body().buffer(), Buffer.buffer());
        return gate.admit()
                .compose(_ -> pipeline.call(gate, toCall(Json.read(bodies.withinLimit(body), SdkCall.class))))
                .map(outcome -> Reply.json(200, results.present(outcome)));
    }

    private static Call toCall(SdkCall call) {
        JsonNode arguments = Json.readRequest(call.arguments().json().getBytes(UTF_8));
        return new Call(bindings -> BoundTools.find(bindings.definition(), call), arguments, call.step());
    }
}
