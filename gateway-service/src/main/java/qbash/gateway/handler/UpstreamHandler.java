package qbash.gateway.handler;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import qbash.contracts.connector.ApprovalApi;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.connector.ConnectorCall;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Target;
import qbash.gateway.backend.TokenClient;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.AuthorizedToolset;
import qbash.gateway.call.Outcome;
import qbash.gateway.call.ToolsetLoader;
import qbash.gateway.call.WaitingCaller;
import qbash.runtime.transport.ApiClient;
import qbash.runtime.transport.ServiceClientFactory;

/** Has the token service call accounts, and answers for the ones that have an execution id. */
@Singleton
class UpstreamHandler {
    private static final long POLL_MILLIS = 250;

    private final Vertx vertx;
    private final TokenClient tokenService;
    private final ApiClient<ApprovalApi> approvals;
    private final ToolsetLoader toolsets;

    UpstreamHandler(Vertx vertx, TokenClient tokenService, ServiceClientFactory clients, ToolsetLoader toolsets) {
        this.vertx = vertx;
        this.tokenService = tokenService;
        this.approvals = clients.of(ApprovalApi.class);
        this.toolsets = toolsets;
    }

    Future<Outcome> handle(ActiveCall call, Target.Upstream target, JsonNode arguments) {
        WaitingCaller waiting = call.request().waiting();
        UUID approvalId = call.request().approvalId();
        UUID serverId = call.toolset().serverId();
        // Even on a server that never waits for a run, most connector calls are over within a second.
        int seconds = approvalId != null ? 0 : Math.max(1, call.waits().callSeconds());
        ConnectorCall request = new ConnectorCall(
                call.invocation(arguments),
                target,
                approvalId == null ? CallExecution.newId() : approvalId,
                serverId == null || call.running() != null || target instanceof Target.McpContent
                        ? null
                        : new ConnectorCall.Handover(serverId, seconds),
                waiting.progress() != null,
                waiting.dialogue());
        // Reports go out in order, each after a check of access, and all before the answer.
        AtomicReference<Future<?>> reported = new AtomicReference<>(Future.succeededFuture());
        return tokenService
                .call(
                        request,
                        report -> reported.set(requireNonNull(reported.get()).transform(_ -> report(call, report))),
                        waiting.cancelled())
                .compose(execution ->
                        requireNonNull(reported.get()).transform(_ -> Future.succeededFuture(Outcome.of(execution))))
                .recover(failure -> Future.failedFuture(
                        waiting.cancelled().isComplete()
                                ? new QbashException(ErrorCode.CALL_CANCELLED, "The call was cancelled.")
                                : failure));
    }

    private Future<?> report(ActiveCall call, JsonNode given) {
        ObjectNode report = Json.object();
        Stream.of("progress", "total")
                .filter(key -> given.path(key).isNumber())
                .forEach(key -> report.set(key, given.get(key)));
        if (given.path("message").isTextual() && !call.checks().hidesAnswers()) {
            report.set("message", given.get("message"));
        }
        return toolsets.enter(call.access()).onSuccess(toolset -> {
            if (report.has("progress") && toolset.tools().serves(call.tool())) {
                requireNonNull(call.request().waiting().progress()).accept(report);
            }
        });
    }

    /** The execution once it has ended, or as it is when {@code over} completes. */
    Future<CallExecution> await(ActiveCall call, UUID id, Future<Void> over) {
        Promise<CallExecution> last = Promise.promise();
        look(call, id, over, last);
        return last.future();
    }

    private void look(ActiveCall call, UUID id, Future<Void> over, Promise<CallExecution> last) {
        ask(call, id, tokenService::find, ApprovalApi::find)
                .onFailure(last::fail)
                .onSuccess(execution -> {
                    if (execution.answer() != null || over.isComplete()) {
                        last.complete(execution);
                    } else {
                        vertx.setTimer(POLL_MILLIS, _ -> look(call, id, over, last));
                    }
                });
    }

    Future<CallExecution> cancel(ActiveCall call, UUID id) {
        return ask(call, id, tokenService::cancel, ApprovalApi::cancel);
    }

    /** The token service has a call once it is sent, and the registry while it is held. */
    private Future<CallExecution> ask(
            ActiveCall call,
            UUID id,
            Function<CallExecution.Key, Future<Optional<CallExecution>>> ifSent,
            BiFunction<ApprovalApi, CallExecution.Key, Optional<CallExecution>> ifHeld) {
        AuthorizedToolset toolset = call.toolset();
        CallExecution.Key key = new CallExecution.Key(toolset.caller(), requireNonNull(toolset.serverId()), id);
        return ifSent.apply(key)
                .compose(stored -> stored.isPresent()
                        ? Future.succeededFuture(stored)
                        : approvals.call(api -> ifHeld.apply(api, key)))
                .map(found -> found.filter(execution -> toolset.tools()
                                .ofAccount(execution.accountId(), execution.operation())
                                .isPresent())
                        .orElseThrow(() -> new QbashException(
                                ErrorCode.NOT_FOUND,
                                "There is no call with this execution id that you can see here.")));
    }
}
