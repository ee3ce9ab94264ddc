package qbash.registry.execution.approval;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Basic;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.ApprovalMessages;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.run.DataLogging;
import qbash.contracts.service.Caller;
import qbash.contracts.text.CredentialMask;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.execution.run.Run;

/**
 * A call that was held for a person. It is read from a view, which works out whether it has expired or lost its attempt.
 * Only {@link ApprovalRepository} changes its status.
 */
@Entity
@Table(name = "approval_now")
@Immutable
class Approval {
    enum Status {
        PENDING,
        APPROVED,
        /** Approved, and handed on to be sent. */
        STARTED,
        /** Approved, and refused when its access was checked again. */
        FAILED,
        DENIED,
        EXPIRED,
        /** By its caller, or because the attempt that made it has ended. */
        CANCELLED
    }

    @Id
    UUID id;

    UUID organizationId;
    /** The account, task, folder or graph that the call is to. For any other call, its run's task, or else the guardrail. */
    @Column(name = "account_id")
    UUID subjectId;

    /** The guardrail whose approval it waits for now, if any. */
    @Nullable
    UUID guardrailId;

    @Convert(converter = Resource.IdsColumn.class)
    @ColumnTransformer(write = "?::json")
    private @Nullable List<UUID> laterGuardrailIds;

    /** If not, its account's managers or its caller decide after the guardrails' do. */
    boolean onlyGuardrails;

    String operation;
    UUID requestedBy;

    /** Whether it uses its caller's own credential. */
    boolean own;

    /** Whether it uses no other, which makes it theirs to decide. */
    boolean callerDecides;

    String authentication;

    @Nullable
    UUID tokenId;

    @Nullable
    UUID serverId;

    @Nullable
    UUID runId;

    @Nullable
    Integer attempt;

    /** Tells the call from the attempt's others, or from the others that its client is to repeat. */
    @Nullable
    String stepHash;

    /** They may be large, so a list does not load them. */
    @Basic(fetch = FetchType.LAZY)
    private @Nullable String arguments;

    /** If not, they go once it is settled. */
    boolean keepsArguments = true;

    @Column(insertable = false, updatable = false)
    @Enumerated(EnumType.STRING)
    private Status presentStatus = Status.PENDING;

    @Column(insertable = false, updatable = false)
    @SuppressWarnings("NullAway.Init") // the database sets it
    Instant createdAt;

    Instant expiresAt;

    @Nullable
    UUID decidedBy;

    @Nullable
    Instant decidedAt;

    /** Why it was denied, or could not be made. */
    @Nullable
    String reason;

    /** Of a client's call that no upstream makes, as JSON. */
    @Nullable
    String answer;

    Approval() {}

    Approval(ApprovalMessages.Hold held, UUID subjectId, boolean callerDecides, Instant expiresAt) {
        Invocation call = held.call();
        this.id = CallExecution.newId();
        this.organizationId = call.caller().organizationId();
        this.subjectId = subjectId;
        this.guardrailId = held.guardrailIds().stream().findFirst().orElse(null);
        this.laterGuardrailIds = held.guardrailIds().stream().skip(1).toList();
        this.onlyGuardrails = !held.supervised() && !held.permission();
        this.operation = StoredText.clean(call.operation());
        this.requestedBy = call.caller().personId();
        this.own = call.source().acts() == Source.Acts.AS_CALLER;
        this.callerDecides = callerDecides;
        this.authentication = call.context().authentication().name();
        this.tokenId = call.context().tokenId();
        // Only a client follows its held call at its server.
        this.serverId =
                call.running() == null && !held.repeated() ? call.context().serverId() : null;
        // A run's call is made with what the run sends, so its arguments are only for the approver to read.
        this.arguments = call.running() == null
                ? Json.text(call.arguments())
                : CredentialMask.forApprover(Json.text(call.arguments()));
        this.expiresAt = expiresAt;
    }

    /** Says that a step of a run makes it, and so the token that started the run's tree. */
    void madeBy(Attempt madeIn, String stepHash, Run run, Run root) {
        this.runId = madeIn.runId();
        this.attempt = madeIn.number();
        this.stepHash = stepHash;
        this.tokenId = root.tokenId();
        this.keepsArguments = run.policy().dataLogging() == DataLogging.FULL;
    }

    Status status() {
        return presentStatus;
    }

    List<UUID> laterGuardrailIds() {
        return requireNonNullElse(laterGuardrailIds, List.of());
    }

    Caller requester() {
        return new Caller(organizationId, requestedBy);
    }

    Optional<JsonText> arguments() {
        return Optional.ofNullable(arguments).map(JsonText::new);
    }

    CallExecution asExecution() {
        CallExecution going = new CallExecution(
                id,
                subjectId,
                operation,
                status() == Status.PENDING ? CallExecution.Status.AWAITING_APPROVAL : CallExecution.Status.RUNNING,
                createdAt,
                null);
        String why = reason == null ? "" : " " + reason;
        return switch (status()) {
            case PENDING, APPROVED -> going;
            case STARTED -> answer == null ? going : going.ended(new JsonText(answer).read(CallExecution.Answer.class));
            case FAILED ->
                end(going, ErrorCode.NOT_APPROVED, "The call was approved, but could no longer be made." + why);
            case DENIED -> end(going, ErrorCode.NOT_APPROVED, "The call was denied, and was not made." + why);
            case EXPIRED -> end(going, ErrorCode.NOT_APPROVED, "Nobody approved the call in time, so it was not made.");
            case CANCELLED -> end(going, ErrorCode.CALL_CANCELLED, "The call was cancelled before it was made." + why);
        };
    }

    private static CallExecution end(CallExecution going, ErrorCode code, String message) {
        return going.ended(CallExecution.Answer.of(new QbashException(code, message)));
    }
}
