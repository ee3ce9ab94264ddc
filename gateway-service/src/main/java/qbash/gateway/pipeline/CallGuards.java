package qbash.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import qbash.contracts.connector.ApprovalApi;
import qbash.contracts.connector.ApprovalMessages;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.FiredCheck;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.CallingRun;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.Outcome;
import qbash.runtime.transport.ApiClient;
import qbash.runtime.transport.ServiceClientFactory;

/** What the registry has to know or allow before a checked call is sent. */
@Singleton
class CallGuards {
    private static final Set<Source.Kind> FOLLOWED_KINDS =
            Set.of(Source.Kind.ACCOUNT, Source.Kind.TASK, Source.Kind.FOLDER, Source.Kind.GRAPH, Source.Kind.APP);

    private final ApiClient<RunApi> runs;
    private final ApiClient<ApprovalApi> approvals;

    CallGuards(ServiceClientFactory clients) {
        this.runs = clients.of(RunApi.class);
        this.approvals = clients.of(ApprovalApi.class);
    }

    /** Gives nothing if the call may be sent, and otherwise what came of it. */
    Future<Optional<Outcome>> check(ActiveCall call, JsonNode arguments) {
        return markPersonal(call)
                .compose(_ -> holdForApproval(call, arguments))
                .compose(held -> held.isPresent() ? Future.succeededFuture(held) : recordWrite(call, arguments));
    }

    /** A run that acts as its starter at an upstream is theirs alone from then on. */
    private Future<?> markPersonal(ActiveCall call) {
        CallingRun running = call.running();
        Tool tool = call.tool();
        // What a folder's model writes is kept for all the folder's readers, so it is nobody's own.
        if (running == null
                || running.unattended()
                || tool.source().acts() == Source.Acts.AS_ITSELF
                || call.toolset().packageKey().kind() == PackageKey.Kind.FOLDER_MODEL) {
            return Future.succeededFuture();
        }
        RunMessages.PersonalUse use = new RunMessages.PersonalUse(
                running.attempt(), tool.source(), tool.operation().writes());
        return runs.request(api -> api.makePersonal(use)).send();
    }

    /** A client is answered at once, so that it can tell its person. A preview's write is never made, so it needs no approval. */
    private Future<Optional<Outcome>> holdForApproval(ActiveCall call, JsonNode arguments) {
        Operation operation = call.tool().operation();
        CallingRun running = call.running();
        boolean previewWrite = running != null && running.preview() && operation.writes();
        if (!call.isNew()) {
            return call.tool().target() instanceof Target.Upstream
                    ? Future.succeededFuture(Optional.empty())
                    : approvals
                            .request(api -> api.start(new ApprovalMessages.ApprovalId(
                                    requireNonNull(call.request().approvalId()))))
                            .send()
                            .map(Optional.empty());
        }
        List<FiredCheck> asking = call.checks().asking();
        if (!(operation.supervised() || call.request().fromRun().asks() || !asking.isEmpty()) || previewWrite) {
            return Future.succeededFuture(Optional.empty());
        }
        if (call.toolset().packageKey().kind() == PackageKey.Kind.APP_DRAFT) {
            throw new QbashException(
                    ErrorCode.NOT_APPROVED,
                    "A person has to approve this call, so only the published app can make it.");
        }
        if (call.request().fromRun().body() != null) {
            throw new QbashException(
                    ErrorCode.TOO_LARGE,
                    "A person has to approve this request, and its body is too large to show them.");
        }
        boolean repeated = running == null && !asking.isEmpty() && !canFollow(call);
        ApprovalMessages.Hold hold = new ApprovalMessages.Hold(
                call.invocation(call.request().fromRun().shown(arguments)),
                operation.supervised(),
                call.request().fromRun().asks(),
                asking.stream().map(FiredCheck::guardrailId).distinct().toList(),
                repeated);
        return approvals
                .call(
                        api -> api.hold(hold),
                        request -> request.as(call.context().caller()))
                .map(held -> held.status() == CallExecution.Status.RUNNING
                        ? Optional.empty()
                        : Optional.of(
                                repeated && held.answer() == null
                                        ? toRepeat(asking.getFirst(), held)
                                        : Outcome.of(held)));
    }

    /** Whether a gateway can make it once it is approved, and its client ask what came of that. */
    private static boolean canFollow(ActiveCall call) {
        return call.toolset().serverId() != null
                && call.toolset()
                        .tools()
                        .find(BuiltInOperations.CHECK_TASK_STATUS.name())
                        .isPresent()
                && FOLLOWED_KINDS.contains(call.tool().source().kind());
    }

    private static Outcome toRepeat(FiredCheck asking, CallExecution held) {
        return new Outcome.Failure(new QbashException(
                ErrorCode.NOT_APPROVED,
                "The call was not made: the guardrail '%s' asks for a person's approval, which has the id %s. Once it is given, make the same call again."
                        .formatted(asking.guardrail(), held.id())));
    }

    /**
     * The registry refuses a run's write, blocks it, or puts it on record before it is sent, so that a lost run is
     * repeated only if it wrote nothing. A child's writes come here by themselves.
     */
    private Future<Optional<Outcome>> recordWrite(ActiveCall call, JsonNode arguments) {
        Tool tool = call.tool();
        CallingRun running = call.running();
        if (running == null
                || !tool.operation().writes()
                || (tool.target() instanceof Target.Task && call.startsChild())) {
            return Future.succeededFuture(Optional.empty());
        }
        RunMessages.Write write = new RunMessages.Write(
                running.attempt(),
                call.context().step(),
                tool.operation().name() + " on " + tool.source().name(),
                running.preview() ? JsonText.of(call.request().fromRun().shown(arguments)) : null);
        return runs.call(api -> api.allowWrite(write))
                .map(decision -> decision.blocked() ? Optional.of(new Outcome.Blocked()) : Optional.empty());
    }
}
