package qbash.gateway.edge.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Scope;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.Tool;
import qbash.contracts.text.Bytes;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.CallOptions;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.Outcome;
import qbash.gateway.call.ToolsetLoader;
import qbash.gateway.call.WaitingCaller;
import qbash.gateway.http.ExchangeBudget;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RequestSchema;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.packages.LoadedPackage;
import qbash.gateway.packages.RelayedContents;
import qbash.gateway.pipeline.OutcomePresenter;
import qbash.gateway.pipeline.Pipeline;
import qbash.gateway.pipeline.RequestAuthorizer;
import qbash.runtime.budget.LargeJson;

/** What a host needs to show a tool's MCP Apps view: its page, and answers to its requests. A view reaches only its own source. */
@Singleton
class ViewRoutes {
    record View(String html) {}

    /** With a {@code uri} it reads a resource, and with a {@code name} it calls a tool. */
    record ViewRequest(
            @Nullable String uri,
            @Nullable String name,
            @Nullable JsonNode arguments) {}

    private static final RequestSchema<ViewRequest> REQUEST = new RequestSchema<>(ViewRequest.class, """
            {"type": "object", "properties": {"uri": {"type": "string"}, "name": {"type": "string"}, "arguments": {"type": "object"}},
             "additionalProperties": false}
            """);

    private final RequestAuthorizer authorizer;
    private final RequestBodyReader bodies;
    private final ToolsetLoader toolsets;
    private final Pipeline pipeline;
    private final OutcomePresenter results;

    ViewRoutes(
            RequestAuthorizer authorizer,
            RequestBodyReader bodies,
            ToolsetLoader toolsets,
            Pipeline pipeline,
            OutcomePresenter results) {
        this.authorizer = authorizer;
        this.bodies = bodies;
        this.toolsets = toolsets;
        this.pipeline = pipeline;
        this.results = results;
    }

    /** Ahead of {@link RegistryRoutes}, which takes all the rest. */
    void register(@Observes @Priority(0) Router router) {
        for (String view :
                List.of("/api/v1/accounts/:account/tools/:tool/view", "/api/v1/servers/:server/tools/:tool/view")) {
            router.get(view).handler(RouteHandler.serve(exchange -> page(exchange, access(exchange, Scope.API_READ))));
            router.post(view + "/requests")
                    .handler(RouteHandler.serve(exchange -> answer(exchange, access(exchange, Scope.TOOLS_CALL))));
        }
    }

    private AccessCheck access(RoutingContext exchange, Scope atAccount) {
        String server = exchange.pathParam("server");
        return server == null
                ? authorizer.toViews(exchange.request().headers(), exchange.pathParam("account"), atAccount)
                : authorizer.toServerByApi(exchange.request().headers(), server);
    }

    private Future<Reply> page(RoutingContext exchange, AccessCheck access) {
        return toolsets.enter(access)
                .compose(toolset -> {
                    ExchangeBudget.of(exchange).chargeTo(toolset.caller());
                    Tool shown = shown(exchange, toolset.tools());
                    return read(
                            access,
                            toolset.tools(),
                            shown,
                            AppViews.of(shown.operation()).orElseThrow());
                })
                .map(result -> Reply.json(200, new View(html(result.at("/contents/0")))));
    }

    private Future<Reply> answer(RoutingContext exchange, AccessCheck access) {
        WaitingCaller waiting = WaitingCaller.until(RouteHandler.over(exchange));
        return toolsets.enter(access)
                .compose(toolset -> {
                    Tool shown = shown(exchange, toolset.tools());
                    return bodies.read(exchange, toolset.caller())
                            .compose(body -> LargeJson.read(body, json -> REQUEST.read(json.getBytes())))
                            .compose(request -> request.uri() == null
                                    ? call(access, shown, request, waiting)
                                    : read(access, toolset.tools(), shown, request.uri()));
                })
                .map(result -> Reply.json(200, result));
    }

    private static Tool shown(RoutingContext exchange, LoadedPackage tools) {
        return tools.find(exchange.pathParam("tool"))
                .filter(tool -> AppViews.of(tool.operation()).isPresent())
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "There is no such tool with a view."));
    }

    private Future<JsonNode> call(AccessCheck access, Tool shown, ViewRequest request, WaitingCaller waiting) {
        String name = requireNonNullElse(request.name(), "");
        return pipeline.call(
                        access,
                        new CallRequest(
                                name,
                                tools -> tools.forViewOf(shown, name),
                                requireNonNullElse(request.arguments(), Json.object()),
                                CallOptions.NONE,
                                waiting))
                .map(results::present);
    }

    private Future<JsonNode> read(AccessCheck access, LoadedPackage tools, Tool shown, String uri) {
        RelayedContents.Routed routed = tools.contents()
                .route(AppViews.READ, Json.object().put("uri", uri))
                .filter(found ->
                        found.tool().source().resourceId().equals(shown.source().id()))
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "The view's source has no such resource."));
        return pipeline.call(access, CallRequest.brief(AppViews.READ, _ -> routed.tool(), routed.params()))
                .map(outcome -> switch (outcome) {
                    case Outcome.Result(JsonNode result) -> result;
                    case Outcome.Failure(QbashException reason) -> throw reason;
                    default ->
                        throw new QbashException(ErrorCode.UPSTREAM_FAILED, "The upstream did not give this resource.");
                });
    }

    private static String html(JsonNode content) {
        if (!content.path("mimeType").asText().equals(AppViews.MEDIA_TYPE)) {
            throw new QbashException(ErrorCode.UPSTREAM_FAILED, "The upstream did not give the tool's view.");
        }
        return new String(
                Bytes.of(content.path("text").asText(), content.path("blob").textValue()), UTF_8);
    }
}
