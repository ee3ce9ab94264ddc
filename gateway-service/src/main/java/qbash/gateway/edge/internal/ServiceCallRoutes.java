package qbash.gateway.edge.internal;

import io.quarkus.vertx.http.ManagementInterface;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import qbash.contracts.credential.Authentication;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.operation.RunMode;
import qbash.contracts.pipeline.PipelineApi;
import qbash.contracts.service.Service;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.AuthContext;
import qbash.gateway.call.CallOptions;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.WaitingCaller;
import qbash.gateway.http.Reply;
import qbash.gateway.http.RouteHandler;
import qbash.gateway.pipeline.Pipeline;
import qbash.gateway.pipeline.RequestAuthorizer;
import qbash.runtime.budget.LargeJson;

/** The calls that begin in another service: a trigger's in the registry, and those of a folder's model in the memory service. */
@Singleton
class ServiceCallRoutes {
    private final InternalPort port;
    private final RequestAuthorizer authorizer;
    private final Pipeline pipeline;

    ServiceCallRoutes(InternalPort port, RequestAuthorizer authorizer, Pipeline pipeline) {
        this.port = port;
        this.authorizer = authorizer;
        this.pipeline = pipeline;
    }

    void register(@Observes ManagementInterface internal) {
        port.add(
                internal,
                HttpMethod.POST,
                PipelineApi.TRIGGER_CALLS,
                Service.REGISTRY,
                exchange -> read(exchange, PipelineApi.TriggerCall.class).compose(this::startRun));
        port.add(
                internal,
                HttpMethod.POST,
                PipelineApi.FOLDER_MODEL_CALLS,
                Service.MEMORY,
                exchange -> read(exchange, PipelineApi.FolderModelCall.class)
                        .compose(call -> askModel(call, RouteHandler.over(exchange))));
    }

    /** The registry makes all admissions, so it sends its own. It checks again as it stores the run. */
    private Future<Reply> startRun(PipelineApi.TriggerCall call) {
        AccessCheck access =
                () -> Future.succeededFuture(new AuthContext(call.admission(), Authentication.TRIGGER, null));
        CallOptions options = new CallOptions(call.depth(), call.key(), RunMode.LIVE, call.trigger(), false);
        return pipeline.call(access, CallRequest.ofOnlyTool(call.inputs(), options, WaitingCaller.nobody()))
                .map(outcome -> Reply.json(200, outcome.requireRun()))
                // With its key, a call that may have started its run can simply be made again.
                .recover(failure -> Future.failedFuture(
                        QbashException.from(failure).code() == ErrorCode.OUTCOME_UNKNOWN
                                ? new QbashException(ErrorCode.UNAVAILABLE, "The run's start was not confirmed.")
                                : failure));
    }

    private Future<Reply> askModel(PipelineApi.FolderModelCall call, Future<Void> hungUp) {
        return pipeline.call(
                        authorizer.toFolderModel(call.context(), call.folderId()),
                        CallRequest.ofOnlyTool(
                                Json.tree(call.chat()),
                                CallOptions.NONE,
                                new WaitingCaller(hungUp, hungUp, null, null)))
                .map(outcome -> Reply.json(200, outcome.requireResult().path("structuredContent")));
    }

    private static <T> Future<T> read(RoutingContext exchange, Class<T> type) {
        return InternalPort.body(exchange)
                .compose(body -> LargeJson.read(body, json -> Json.read(json.getBytes(), type)));
    }
}
