package qbash.gateway.edge.rest;

import io.vertx.ext.web.Router;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import qbash.gateway.call.ToolsetLoader;
import qbash.gateway.guardrail.GuardrailTrial;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RequestSchema;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.pipeline.RequestAuthorizer;
import qbash.gateway.ratelimit.RateLimiter;
import qbash.runtime.budget.LargeJson;

/** Trials of a guardrail on a sample. */
@Singleton
class GuardrailRoutes {
    private static final RequestSchema<GuardrailTrial.Sample> SAMPLE =
            new RequestSchema<>(GuardrailTrial.Sample.class, """
            {"type": "object", "required": ["sample"], "additionalProperties": false, "properties": {
              "sample": {}, "stage": {"enum": ["arguments", "result", "model_input", "model_output"]}, "tool": {"type": "string", "maxLength": 200}}}
            """);

    private final RequestAuthorizer authorizer;
    private final RequestBodyReader bodies;
    private final ToolsetLoader toolsets;
    private final RateLimiter rateLimit;
    private final GuardrailTrial trial;

    GuardrailRoutes(
            RequestAuthorizer authorizer,
            RequestBodyReader bodies,
            ToolsetLoader toolsets,
            RateLimiter rateLimit,
            GuardrailTrial trial) {
        this.authorizer = authorizer;
        this.bodies = bodies;
        this.toolsets = toolsets;
        this.rateLimit = rateLimit;
        this.trial = trial;
    }

    /** Ahead of {@link RegistryRoutes}, which takes all the rest. */
    void register(@Observes @Priority(0) Router router) {
        router.post("/api/v1/guardrails/:guardrail/trials")
                .handler(RouteHandler.serve(exchange -> toolsets.enter(
                                authorizer.toGuardrail(exchange.request().headers(), exchange.pathParam("guardrail")))
                        .compose(guardrail -> {
                            rateLimit.count(guardrail.auth().admission());
                            return bodies.read(exchange, guardrail.caller())
                                    .compose(body -> LargeJson.read(body, json -> SAMPLE.read(json.getBytes())))
                                    .compose(sample -> trial.run(guardrail, sample));
                        })
                        .map(report -> Reply.json(200, report))));
    }
}
