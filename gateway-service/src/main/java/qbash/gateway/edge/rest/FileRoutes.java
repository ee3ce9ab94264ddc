package qbash.gateway.edge.rest;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.UUID;
import qbash.contracts.credential.Scope;
import qbash.contracts.credential.TokenMessages.Identity;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Ids;
import qbash.gateway.GatewaySettings;
import qbash.gateway.backend.RegistryClient;
import qbash.gateway.call.ToolsetLoader;
import qbash.gateway.guardrail.BodyInspector;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RequestBodyReader;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.pipeline.RequestAuthorizer;

/** Files pass through as they come, and are never whole in a gateway. */
@Singleton
public class FileRoutes {
    private final RequestAuthorizer authorizer;
    private final RegistryClient registry;
    private final long maxBytes;
    private final ToolsetLoader toolsets;
    private final BodyInspector guardrails;
    private final TaskKeys taskKeys;

    FileRoutes(
            RequestAuthorizer authorizer,
            RegistryClient registry,
            GatewaySettings settings,
            ToolsetLoader toolsets,
            BodyInspector guardrails,
            TaskKeys taskKeys) {
        this.authorizer = authorizer;
        this.registry = registry;
        this.maxBytes = settings.maxFileSize().asLongValue();
        this.toolsets = toolsets;
        this.guardrails = guardrails;
        this.taskKeys = taskKeys;
    }

    /** Ahead of {@link RegistryRoutes}, which takes all the rest. */
    void register(@Observes @Priority(0) Router router) {
        router.post("/api/v1/files").handler(RouteHandler.serve(this::upload));
        router.get("/api/v1/files/:file/content")
                .handler(RouteHandler.serve(exchange -> authorizer
                        .anyToken(exchange.request().headers())
                        .compose(key -> taskKeys.admitToFile(key, fileId(exchange)))
                        .map(key -> callerOf(key, Scope.API_READ))
                        .compose(caller -> download(exchange, caller))));
    }

    private Future<Reply> upload(RoutingContext exchange) {
        HttpServerRequest request = exchange.request();
        return authorizer
                .platformKey(request.headers())
                .map(key -> callerOf(key, Scope.API_WRITE))
                .compose(caller -> {
                    RequestBodyReader.requireWithin(request, maxBytes);
                    return registry.upload(caller, "/api/v1/files?" + requireNonNullElse(request.query(), ""), request);
                })
                .map(reply -> new Reply(reply.status(), reply.body()));
    }

    private static Caller callerOf(Identity key, Scope scope) {
        key.limits().requireUnlessCalling(scope);
        return key.caller();
    }

    /** Always as a download, so that no browser shows someone's HTML at our origin. */
    public Future<Reply> download(RoutingContext exchange, Caller caller) {
        return toolsets.enter(authorizer.toOrganization(caller))
                .compose(organization -> registry.download(caller, fileId(exchange))
                        .compose(file -> guardrails
                                .file(organization, file)
                                .map(checked -> checked.onFailure(
                                                _ -> file.request().reset())
                                        .map(content -> Downloads.send(
                                                file,
                                                content,
                                                exchange.response(),
                                                "Content-Type",
                                                "Content-Disposition")))
                                .orElseGet(() -> Future.succeededFuture(Downloads.passOn(
                                        file,
                                        exchange.response(),
                                        "Content-Type",
                                        "Content-Length",
                                        "Content-Disposition")))));
    }

    public static UUID fileId(RoutingContext exchange) {
        return Ids.parse(exchange.pathParam("file"))
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "There is no file with this id."));
    }
}
