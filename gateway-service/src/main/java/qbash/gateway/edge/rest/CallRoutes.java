package qbash.gateway.edge.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Scope;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.RunMode;
import qbash.contracts.packages.Preset;
import qbash.contracts.packages.ToolPackage;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.CallOptions;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.ToolsetLoader;
import qbash.gateway.call.WaitingCaller;
import qbash.gateway.http.ExchangeBudget;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RequestSchema;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.pipeline.OutcomePresenter;
import qbash.gateway.pipeline.Pipeline;
import qbash.gateway.pipeline.RequestAuthorizer;
import qbash.gateway.pipeline.Reruns;
import qbash.runtime.budget.LargeJson;

/** The part of {@code /api/v1} that the gateway answers itself: calls, and what a client would be shown. */
@Singleton
class CallRoutes {
    record StartRun(@Nullable JsonNode inputs, @Nullable Integer revision) {}

    record CallTool(@Nullable JsonNode arguments) {}

    record Preview(String name, String instructions, JsonText tools) {}

    private static final String BODY = """
            {"type": "object", "properties": {%s}, "additionalProperties": false}
            """;
    private static final String REVISION =
            "\"revision\": {\"type\": \"integer\", \"minimum\": 1, \"maximum\": 999999999}";
    private static final RequestSchema<StartRun> START_RUN =
            new RequestSchema<>(StartRun.class, BODY.formatted("\"inputs\": {\"type\": \"object\"}, " + REVISION));
    private static final RequestSchema<StartRun> RERUN = new RequestSchema<>(StartRun.class, BODY.formatted(REVISION));
    private static final RequestSchema<CallTool> CALL_TOOL =
            new RequestSchema<>(CallTool.class, BODY.formatted("\"arguments\": {\"type\": \"object\"}"));

    private final RequestAuthorizer authorizer;
    private final RequestBodyReader bodies;
    private final ToolsetLoader toolsets;
    private final Pipeline pipeline;
    private final OutcomePresenter results;
    private final Reruns reruns;

    CallRoutes(
            RequestAuthorizer authorizer,
            RequestBodyReader bodies,
            ToolsetLoader toolsets,
            Pipeline pipeline,
            OutcomePresenter results,
            Reruns reruns) {
        this.authorizer = authorizer;
        this.bodies = bodies;
        this.toolsets = toolsets;
        this.pipeline = pipeline;
        this.results = results;
        this.reruns = reruns;
    }

    /** Ahead of {@link RegistryRoutes}, which takes all the rest. */
    void register(@Observes @Priority(0) Router router) {
        router.post("/api/v1/tasks/:task/runs").handler(serve(exchange -> startRun(exchange, RunMode.LIVE)));
        router.post("/api/v1/tasks/:task/previews").handler(serve(exchange -> startRun(exchange, RunMode.PREVIEW)));
        router.post("/api/v1/runs/:id/rerun").handler(serve(this::rerun));
        router.get("/api/v1/servers/:server/preview").handler(serve(exchange -> preview(exchange, toServer(exchange))));
        router.post("/api/v1/servers/:server/tools/:tool/calls")
                .handler(serve(exchange -> callTool(exchange, toServer(exchange))));
        router.get("/api/v1/official-server/preview")
                .handler(serve(exchange -> preview(exchange, toOfficialServer(exchange))));
        router.post("/api/v1/official-server/tools/:tool/calls")
                .handler(serve(exchange -> callTool(exchange, toOfficialServer(exchange))));
        router.post("/api/v1/app-builder/tools/:tool/calls")
                .handler(serve(exchange -> callTool(
                        exchange, authorizer.toPresetByApi(exchange.request().headers(), Preset.APPS))));
        router.post("/api/v1/apps/:app/tools/:tool/calls")
                .handler(serve(exchange -> callTool(exchange, toApp(exchange, false))));
        router.post("/api/v1/apps/:app/draft/tools/:tool/calls")
                .handler(serve(exchange -> callTool(exchange, toApp(exchange, true))));
    }

    /** Someone who adds {@code dry_run} out of habit must not get a real call. */
    private static Handler<RoutingContext> serve(RouteHandler endpoint) {
        return RouteHandler.serve(exchange -> {
            if (!exchange.queryParams().isEmpty()) {
                throw new QbashException(ErrorCode.INVALID_REQUEST, "This route takes no query parameters.");
            }
            return endpoint.answer(exchange);
        });
    }

    private Future<Reply> startRun(RoutingContext exchange, RunMode mode) {
        String task = exchange.pathParam("task");
        return read(authorizer.toTask(exchange.request().headers(), task, mode, null), exchange, START_RUN)
                .compose(body ->
                        start(exchange, task, mode, body.revision(), requireNonNullElse(body.inputs(), Json.object())));
    }

    private Future<Reply> rerun(RoutingContext exchange) {
        return authorizer.platformKey(exchange.request().headers()).compose(key -> {
            key.limits().require(Scope.TOOLS_CALL);
            return bodies.read(exchange, key.caller())
                    .compose(body -> LargeJson.read(body, json -> RERUN.read(json.getBytes())))
                    .compose(body -> reruns.of(key.caller(), exchange.pathParam("id"))
                            .compose(run -> start(exchange, run.taskId(), run.mode(), body.revision(), run.inputs())));
        });
    }

    private Future<Reply> start(
            RoutingContext exchange, String task, RunMode mode, @Nullable Integer revision, JsonNode inputs) {
        MultiMap headers = exchange.request().headers();
        return pipeline.call(
                        authorizer.toTask(headers, task, mode, revision),
                        CallRequest.ofOnlyTool(inputs, CallOptions.of(headers).in(mode), WaitingCaller.nobody()))
                .map(outcome -> Reply.json(202, outcome.requireRun()));
    }

    private Future<Reply> preview(RoutingContext exchange, AccessCheck access) {
        return toolsets.enter(access).compose(toolset -> {
            ExchangeBudget.of(exchange).chargeTo(toolset.caller());
            ToolPackage server = toolset.tools().definition();
            return toolset.tools()
                    .listing()
                    .map(listing ->
                            Reply.json(200, new Preview(server.name(), server.instructions(), listing.tools())));
        });
    }

    private Future<Reply> callTool(RoutingContext exchange, AccessCheck access) {
        WaitingCaller waiting = WaitingCaller.until(RouteHandler.over(exchange));
        return read(access, exchange, CALL_TOOL)
                .map(body -> requireNonNullElse(body.arguments(), Json.object()))
                .compose(arguments -> pipeline.call(
                        access,
                        CallRequest.byName(
                                exchange.pathParam("tool"),
                                arguments,
                                CallOptions.of(exchange.request().headers()),
                                waiting)))
                .map(outcome -> Reply.json(200, results.present(outcome)));
    }

    private AccessCheck toServer(RoutingContext exchange) {
        return authorizer.toServerByApi(exchange.request().headers(), exchange.pathParam("server"));
    }

    private AccessCheck toApp(RoutingContext exchange, boolean draft) {
        return authorizer.toApp(exchange.request().headers(), exchange.pathParam("app"), draft);
    }

    private AccessCheck toOfficialServer(RoutingContext exchange) {
        return authorizer.toPresetByApi(exchange.request().headers(), Preset.OFFICIAL);
    }

    private <T> Future<T> read(AccessCheck access, RoutingContext exchange, RequestSchema<T> schema) {
        return access.admit()
                .compose(auth -> bodies.read(exchange, auth.caller()))
                .compose(body -> LargeJson.read(body, json -> schema.read(json.getBytes())));
    }
}
