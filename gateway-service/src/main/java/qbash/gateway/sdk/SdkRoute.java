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
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Service;
import qbash.common.internal.ServiceKeys;
import qbash.common.json.Json;
import qbash.common.run.SdkCall;
import qbash.gateway.http.Bodies;
import qbash.gateway.http.Endpoint;
import qbash.gateway.http.Reply;
import qbash.gateway.pipeline.Call;
import qbash.gateway.pipeline.Gate;
import qbash.gateway.pipeline.Gates;
import qbash.gateway.pipeline.Outcome;
import qbash.gateway.pipeline.OutcomeResults;
import qbash.gateway.pipeline.Pipeline;

/** The calls of running tasks, on the internal port. They need a runner's key, and act only by their attempt's token. */
@Singleton
class SdkRoute {
    private final ServiceKeys keys;
    private final Gates gates;
    private final Bodies bodies;
    private final Pipeline pipeline;
    private final OutcomeResults results;

    SdkRoute(ServiceKeys keys, Gates gates, Bodies bodies, Pipeline pipeline, OutcomeResults results) {
        this.keys = keys;
        this.gates = gates;
        this.bodies = bodies;
        this.pipeline = pipeline;
        this.results = results;
    }

    void register(@Observes ManagementInterface internal) {
        internal.router().post("/internal/sdk/calls").handler(Endpoint.serve(this::answer));
    }

    private Future<Reply> answer(RoutingContext exchange) {
        keys.require(Service.RUNNER, exchange.request().getHeader(Service.KEY_HEADER));
        Gate gate = gates.toBindings(exchange.request().headers());
        // On this port, Quarkus has read the body already.
        Buffer body = requireNonNullElse(exchange.body().buffer(), Buffer.buffer());
        return gate.admit()
                .compose(_ -> pipeline.call(gate, toCall(Json.read(bodies.withinLimit(body), SdkCall.class))))
                .map(this::reply);
    }

    /** A call that an outage kept from being made goes back as a 503, which the runner waits out for its task. */
    private Reply reply(Outcome outcome) {
        if (outcome instanceof Outcome.Failure(QbashException reason) && reason.code() == ErrorCode.UNAVAILABLE) {
            throw reason;
        }
        return Reply.json(200, results.present(outcome));
    }

    private static Call toCall(SdkCall call) {
        JsonNode arguments = Json.readRequest(call.arguments().json().getBytes(UTF_8));
        return Call.brief(
                call.operation(), bindings -> BoundTools.find(bindings.definition(), call), arguments, call.step());
    }
}
