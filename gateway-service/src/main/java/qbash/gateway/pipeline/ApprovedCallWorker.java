package qbash.gateway.pipeline;

import io.quarkus.runtime.Startup;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.ApprovalApi;
import qbash.contracts.connector.ApprovalMessages.Approved;
import qbash.contracts.connector.ApprovalMessages.Settled;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Admission;
import qbash.contracts.packages.PackageApi;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.AuthContext;
import qbash.gateway.call.CallOptions;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.FromRun;
import qbash.gateway.call.Outcome;
import qbash.gateway.call.WaitingCaller;
import qbash.gateway.packages.LoadedPackage;
import qbash.runtime.transport.ApiClient;
import qbash.runtime.transport.ServiceClientFactory;

/** Makes the clients' calls that someone has approved. Any gateway may, and each takes the whole pipeline again. */
@Singleton
@Startup
class ApprovedCallWorker {
    private static final long POLL_MILLIS = 500;

    private final Vertx vertx;
    private final ApiClient<ApprovalApi> approvals;
    private final ApiClient<PackageApi> packages;
    private final Pipeline pipeline;
    private final OutcomePresenter results;

    ApprovedCallWorker(Vertx vertx, ServiceClientFactory clients, Pipeline pipeline, OutcomePresenter results) {
        this.vertx = vertx;
        this.approvals = clients.of(ApprovalApi.class);
        this.packages = clients.of(PackageApi.class);
        this.pipeline = pipeline;
        this.results = results;
        poll();
    }

    private void poll() {
        approvals
                .call(ApprovalApi::claim)
                .onSuccess(calls -> calls.forEach(this::make))
                .onComplete(_ -> vertx.setTimer(POLL_MILLIS, _ -> poll()));
    }

    /** After an outage it stays approved, and is claimed again. Its id keeps it from being sent twice. */
    private void make(Approved approved) {
        AccessCheck access = () -> packages.call(api -> api.admitToServerByApi(new Admission.ToServerByApi(
                        approved.caller(), approved.serverId().toString())))
                .map(admission -> new AuthContext(admission, approved.authentication(), approved.tokenId()));
        CallRequest call = new CallRequest(
                approved.operation(),
                tools -> find(tools, approved),
                approved.arguments(),
                CallOptions.NONE,
                WaitingCaller.until(Promise.<Void>promise().future()),
                approved.id(),
                FromRun.NONE);
        pipeline.call(access, call).onComplete(ended -> {
            QbashException refusal = ended.failed()
                    ? QbashException.from(ended.cause())
                    : ended.result() instanceof Outcome.Failure(QbashException reason) ? reason : null;
            CallExecution.Answer answer = ended.failed() ? null : answerOf(ended.result());
            if (refusal == null || refusal.code().category() == ErrorCode.Category.USER || answer != null) {
                Settled settled = new Settled(
                        approved.id(),
                        refusal == null || refusal.code().category() != ErrorCode.Category.USER
                                ? null
                                : refusal.getMessage(),
                        answer);
                // If this is lost, the call is claimed again.
                approvals.request(api -> api.settle(settled)).send();
            }
        });
    }

    /** Nothing if the token service has the call. */
    private CallExecution.@Nullable Answer answerOf(Outcome outcome) {
        return outcome instanceof Outcome.Deferred ? null : CallExecution.Answer.of(results.present(outcome));
    }

    /** It was approved for one credential, and is not made with the other. */
    private static Tool find(LoadedPackage tools, Approved approved) {
        return tools.ofAccount(approved.accountId(), approved.operation())
                .filter(tool -> (tool.source().acts() == Source.Acts.AS_CALLER) == approved.own())
                .orElseThrow(() -> new QbashException(ErrorCode.UNKNOWN_TOOL, "The server no longer has this tool."));
    }
}
