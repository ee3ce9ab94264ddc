package qbash.registry.execution.approval;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.ApprovalMessages.Approved;
import qbash.contracts.connector.ApprovalMessages.Hold;
import qbash.contracts.connector.ApprovalMessages.Settled;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.credential.Authentication;
import qbash.contracts.credential.Tokens;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.account.Account;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.execution.alert.AlertService;
import qbash.registry.execution.approval.Approval.Status;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunRepository;

/** Held calls as the pipeline sees them. */
@Singleton
@Transactional
class HeldCallService {
    /** An approved call is in the token service within moments. After this, to find it only here means that it is gone. */
    private static final Duration HANDING_ON = Duration.ofMinutes(5);

    private final ApprovalRepository approvals;
    private final ResourceRepository resources;
    private final RunRepository runs;
    private final AlertService alerts;
    private final ApprovalSettings settings;

    HeldCallService(
            ApprovalRepository approvals,
            ResourceRepository resources,
            RunRepository runs,
            AlertService alerts,
            ApprovalSettings settings) {
        this.approvals = approvals;
        this.resources = resources;
        this.runs = runs;
        this.alerts = alerts;
        this.settings = settings;
    }

    /** For a run, or a client that repeats its call, an execution that is running means that the pipeline may now make the call, this once. */
    CallExecution hold(Hold held) {
        Invocation call = held.call();
        if (call.running() == null) {
            return held.repeated()
                    ? take(approvals
                            .findToRepeat(subjectOf(held, null), call.caller().personId(), hashOf(call))
                            .orElseGet(() -> begin(held, null, hashOf(call))))
                    : begin(held, null, null).asExecution();
        }
        Run run = runs.findByIdOptional(call.running().attempt().runId()).orElseThrow(Run::leaseLost);
        if (call.writes()) {
            run.requireWritable(call.operation() + " on " + call.source().name());
        }
        Attempt attempt = call.running().attempt();
        String callHash = hashOf(call);
        String stepHash = callHash + " " + call.context().step();
        return take(approvals
                .findAtStep(attempt, stepHash)
                .or(() -> run.waitsFrom().flatMap(first -> approvals.takeOver(attempt, first, callHash, stepHash)))
                .orElseGet(() -> begin(held, run, stepHash)));
    }

    private static String hashOf(Invocation call) {
        return Tokens.hash(Json.text(List.of(
                Objects.toString(call.source().id(), call.source().name()), call.operation(), call.arguments())));
    }

    private static UUID subjectOf(Hold held, @Nullable Run run) {
        return Stream.of(
                        held.call().source().id(),
                        run != null && run.hasTask() ? run.taskId() : null,
                        held.guardrailIds().stream().findFirst().orElse(null))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    void start(UUID id) {
        var _ = take(approvals
                .findByIdOptional(id)
                .filter(approval -> approval.status() == Status.APPROVED)
                .orElseThrow(
                        () -> new QbashException(ErrorCode.NOT_APPROVED, "The approval of this call has been used.")));
    }

    private CallExecution take(Approval approval) {
        if (approval.status() == Status.STARTED
                || (approval.status() == Status.APPROVED
                        && !approvals.move(approval, Status.APPROVED, Status.STARTED, null, null))) {
            throw new QbashException(ErrorCode.NOT_APPROVED, "The approval of this call has been used.");
        }
        return approval.asExecution();
    }

    private Approval begin(Hold held, @Nullable Run run, @Nullable String stepHash) {
        Invocation call = held.call();
        Resource subject = resources
                .byId(Resource.class, call.caller().organizationId(), subjectOf(held, run))
                .orElseThrow(
                        () -> new QbashException(ErrorCode.NOT_FOUND, "What this call uses has just been removed."));
        if (approvals.countPending(subject.id(), call.caller().personId()) >= settings.maxPending()) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%d of your calls to this %s await approval, which is the limit."
                            .formatted(settings.maxPending(), subject.kind()));
        }
        Run root = run == null ? null : runs.findById(run.rootId());
        // An agent asks its caller's permission. An account's own supervision is for those who manage it.
        boolean callerDecides =
                (held.permission() && !held.supervised() && call.person().isPresent())
                        || ((held.supervised() || held.permission())
                                && call.source().acts() == Source.Acts.AS_CALLER
                                && subject instanceof Account account
                                && !account.sendsPastedCredential());
        Approval approval =
                new Approval(held, subject.id(), callerDecides, Instant.now().plus(settings.life()));
        approval.stepHash = stepHash;
        if (run != null) {
            approval.madeBy(
                    requireNonNull(call.running()).attempt(), requireNonNull(stepHash), run, requireNonNull(root));
        }
        Approval stored = approvals.insert(approval);
        announce(stored);
        return stored;
    }

    /** To those whose decision it waits for now. */
    void announce(Approval approval) {
        Resource subject = resources.findById(approval.subjectId);
        Run run = approval.runId == null ? null : runs.findById(approval.runId);
        alerts.awaitsApproval(
                subject,
                approval.guardrailId == null ? subject : resources.findById(approval.guardrailId),
                approval.callerDecides && approval.guardrailId == null ? approval.requestedBy : null,
                approval.id,
                approval.operation,
                run,
                run == null ? null : runs.findById(run.rootId()));
    }

    Optional<CallExecution> find(CallExecution.Key key) {
        return approval(key)
                .filter(approval -> approval.status() != Status.STARTED
                        || approval.answer != null
                        || requireNonNull(approval.decidedAt).plus(HANDING_ON).isAfter(Instant.now()))
                .map(Approval::asExecution);
    }

    Optional<CallExecution> cancel(CallExecution.Key key) {
        approval(key).ifPresent(approval -> approvals.move(approval, Status.PENDING, Status.CANCELLED, null, null));
        return find(key);
    }

    private Optional<Approval> approval(CallExecution.Key key) {
        return approvals
                .findByIdOptional(key.id())
                .filter(approval -> key.caller().equals(approval.requester())
                        && key.serverId().equals(approval.serverId));
    }

    List<Approved> claim() {
        return approvals.claimApproved().stream()
                .map(approval -> new Approved(
                        approval.id,
                        approval.requester(),
                        Authentication.valueOf(approval.authentication),
                        approval.tokenId,
                        requireNonNull(approval.serverId),
                        approval.subjectId,
                        approval.own,
                        approval.operation,
                        approval.arguments().orElseThrow().read(JsonNode.class)))
                .toList();
    }

    void settle(Settled settled) {
        String refusal = settled.refusal() == null ? null : StoredText.clean(settled.refusal());
        approvals
                .findByIdOptional(settled.id())
                .ifPresent(approval -> approvals.move(
                        approval, Status.APPROVED, refusal == null ? Status.STARTED : Status.FAILED, null, refusal));
        Optional.ofNullable(settled.answer()).ifPresent(answer -> approvals.storeAnswer(settled.id(), answer));
    }
}
