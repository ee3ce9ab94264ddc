package qbash.registry.execution.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.event.RunEvent;
import qbash.contracts.guardrail.Guarding;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.DataLogging;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunStatus;
import qbash.contracts.run.RunView;
import qbash.contracts.run.Step;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.task.TaskRevision;

/** A run, and the rules of its life. Every change is made under the lock of its tree's root. */
@Entity
@Table(name = "run")
@DynamicUpdate
public class Run {
    static final int MAX_LOST_LEASES = 3;

    @Id
    private UUID id;

    @Column(insertable = false, updatable = false)
    long number;

    private UUID organizationId;
    /** A turn of the builder and a snippet have neither. */
    private @Nullable UUID taskId;

    private @Nullable UUID revisionId;
    private int revisionNumber;
    private UUID startedBy;

    /** Its own id, unless it is a child. */
    UUID rootId;

    private RunOrigin origin;
    private RunPolicy policy;

    @Convert(converter = RunGrants.Column.class)
    @ColumnTransformer(write = "?::json")
    RunGrants grants = RunGrants.NONE;

    @Nullable
    String inputsHash;

    /** The credential that started it, if one did. */
    @Nullable
    UUID tokenId;

    @Enumerated(EnumType.STRING)
    private RunStatus status = RunStatus.QUEUED;

    @Enumerated(EnumType.STRING)
    @Nullable
    Guarding guarding;

    /** The conversation that it is a turn of. */
    @Nullable
    UUID conversationId;

    /** Its place in a trace, if tracing was on when it started. */
    @Nullable
    String traceparent;

    /** Counts the changes of status. */
    private int sequence = 1;

    private int attempt;
    private int lostLeases;

    /** How many of its author's retries it has used. */
    private int failures;

    /** Of a preview and its children. */
    int blockedWrites;

    /** What models have read and written for it and its children. */
    private long inputTokens;

    private long outputTokens;

    /** When it may be claimed. Null while {@link RunConcurrencyLimiter} holds it back. */
    @Nullable
    Instant dueAt;

    private @Nullable Instant leaseExpiresAt;

    /** Of the present attempt's token. */
    @Nullable
    String tokenHash;

    /** The latest write that this attempt was allowed to send. While there is none, running again can do no harm. */
    private @Nullable String lastWrite;

    private @Nullable WriteStep lastWriteStep;

    /** Null unless it has called {@code qbash.once} or {@code qbash.sleep}. */
    @Convert(converter = Checkpoints.Column.class)
    @ColumnTransformer(write = "?::json")
    private @Nullable Checkpoints checkpoints;

    /** The first attempt whose held calls still stand, if later ones have only taken up where it stopped. */
    private @Nullable Integer waitsFrom;

    /** The time that its attempts have reported, less their waits. */
    private @Nullable Long workedMillis;

    /** How many lines the last attempt logged, by its own report. */
    private int logLines;

    /** While it awaits a retry, the error is the last attempt's. */
    @Enumerated(EnumType.STRING)
    private @Nullable ErrorCode errorCode;

    private @Nullable String errorMessage;
    private @Nullable Integer errorLine;
    private Instant createdAt;
    private @Nullable Instant startedAt;
    private @Nullable Instant finishedAt;

    protected Run() {}

    Run(UUID id, Caller starter, @Nullable TaskRevision revision, RunOrigin origin, RunPolicy policy, Instant now) {
        this.id = id;
        this.rootId = id;
        this.organizationId = starter.organizationId();
        this.startedBy = starter.personId();
        if (revision != null) {
            this.taskId = revision.taskId();
            this.revisionId = revision.id();
            this.revisionNumber = revision.number();
        }
        this.origin = origin;
        this.policy = policy;
        this.createdAt = now;
        this.dueAt = now;
    }

    public static QbashException leaseLost() {
        return new QbashException(ErrorCode.LEASE_LOST, "This attempt no longer holds its run.");
    }

    boolean isDue(Instant now) {
        return status.isWaiting() && dueAt != null && !dueAt.isAfter(now);
    }

    /** Returns what a later attempt's log is to begin with. */
    Optional<String> claim(String newTokenHash, Instant now, Duration leasePeriod) {
        Optional<RunError> earlier = error();
        become(RunStatus.RUNNING, null, now);
        attempt++;
        logLines = 0;
        lastWrite = null;
        lastWriteStep = null;
        checkpoints = checkpoints == null ? null : checkpoints.nextAttempt();
        tokenHash = newTokenHash;
        leaseExpiresAt = now.plus(leasePeriod);
        startedAt = requireNonNullElse(startedAt, now);
        return earlier.map(error -> error.code() == ErrorCode.RUNNER_LOST
                        ? "The run lost its runner, and starts again as attempt %d.".formatted(attempt)
                        : "The run failed, and starts again as attempt %d.%s"
                                .formatted(
                                        attempt, policy.dataLogging() == DataLogging.FULL ? " " + error.message() : ""))
                .or(() -> Optional.of("The run goes on after its wait, as attempt %d.".formatted(attempt))
                        .filter(_ -> attempt > 1));
    }

    void renew(int number, Instant until) {
        requireLease(number);
        leaseExpiresAt = until;
    }

    /** Before a write or a child, whether this run's own or a descendant's. */
    void requireGoingOn(int number) {
        requireLease(number);
        if (status == RunStatus.TERMINATING) {
            throw new QbashException(ErrorCode.RUN_STOPPED, "The run is being stopped.");
        }
    }

    public void requireWritable(String write) {
        if (policy.readOnly()) {
            throw new QbashException(
                    ErrorCode.WRITE_REFUSED,
                    "This task, or one that started it, is read_only, and %s writes.".formatted(write));
        }
    }

    void allowWrite(int number, String name, WriteStep step) {
        requireGoingOn(number);
        lastWrite = name;
        lastWriteStep = step;
        checkpoints = checkpoints == null ? null : checkpoints.write();
    }

    /** Only losses with no progress between them count towards the limit. */
    void checkpoint(UnaryOperator<Checkpoints> change) {
        Checkpoints before = requireNonNullElse(checkpoints, Checkpoints.first(lastWrite != null));
        checkpoints = change.apply(before);
        lostLeases = checkpoints.count() > before.count() ? 0 : lostLeases;
    }

    boolean hasCheckpoints() {
        return checkpoints != null;
    }

    /** Whether another attempt would repeat no write. */
    boolean isResumable() {
        return checkpoints == null ? lastWrite == null : checkpoints.coversAllWrites();
    }

    /** A child has its parent's process waiting for it. */
    boolean maySuspend() {
        return isResumable()
                && origin.parentId() == null
                && (checkpoints == null || checkpoints.open().isEmpty());
    }

    void addWork(Duration worked) {
        workedMillis = requireNonNullElse(workedMillis, 0L) + worked.toMillis();
    }

    void spend(Chat.Usage usage) {
        inputTokens += usage.inputTokens();
        outputTokens += usage.outputTokens();
    }

    void finish(int number, AttemptResult ending, int lines, Function<WriteStep, Step.Status> steps, Instant now) {
        requireLease(number);
        logLines = lines;
        switch (ending.kind()) {
            case SUCCESS -> become(RunStatus.SUCCESS, null, now);
            case ERROR -> fail(RunStatus.ERROR, requireNonNull(ending.error()), now);
            case TIMEOUT -> fail(RunStatus.TIMEOUT, requireNonNull(ending.error()), now);
            case STOPPED, LOST -> interrupt(steps, now);
            case SUSPENDED -> {
                if (status == RunStatus.RUNNING && isResumable()) {
                    resumeLater(null, now);
                } else {
                    interrupt(steps, now);
                }
            }
        }
    }

    void expireLease(Function<WriteStep, Step.Status> steps, Instant now) {
        if (leaseExpiresAt != null && leaseExpiresAt.isBefore(now)) {
            interrupt(steps, now);
        }
    }

    void stop(Instant now) {
        switch (status) {
            case QUEUED ->
                become(
                        RunStatus.CANCELLED,
                        RunError.of(ErrorCode.RUN_STOPPED, "The run was cancelled before it began."),
                        now);
            case AWAITING_RETRY -> stopped("The run was stopped.", now);
            case RUNNING -> become(RunStatus.TERMINATING, null, now);
            default -> {}
        }
    }

    /** The attempt that started it has ended. This does not wait for a runner, which may be gone. */
    void orphan(Instant now) {
        stop(now);
        if (status == RunStatus.TERMINATING) {
            stopped("The run was stopped, because the run that started it had ended.", now);
        }
    }

    /** The attempt ended before its script did. */
    private void interrupt(Function<WriteStep, Step.Status> steps, Instant now) {
        if (status == RunStatus.TERMINATING) {
            stopped("The run was stopped.", now);
        } else if (!isResumable()) {
            String moment = switch (lastWriteStep == null ? Step.Status.RUNNING : steps.apply(lastWriteStep)) {
                case SUCCESS -> "the task's latest write, %s, had succeeded".formatted(lastWrite);
                case ERROR -> "the task's latest write, %s, had ended with an error".formatted(lastWrite);
                default -> "the task began %s, whose outcome is unknown".formatted(lastWrite);
            };
            fail(
                    RunStatus.ERROR,
                    lost("The runner was shut down or crashed after %s. It was not run again.".formatted(moment)),
                    now);
        } else if (++lostLeases >= MAX_LOST_LEASES) {
            become(
                    RunStatus.ERROR,
                    lost("The run lost its runner %d times, to a shutdown or a crash. %s"
                            .formatted(
                                    lostLeases,
                                    checkpoints == null
                                            ? "Those attempts wrote nothing."
                                            : "It came no further between them.")),
                    now);
        } else if (checkpoints != null) {
            resumeLater(lost("The run lost its runner."), now);
        } else {
            become(RunStatus.AWAITING_RETRY, lost("The run lost its runner."), now);
        }
    }

    private void resumeLater(@Nullable RunError reason, Instant now) {
        waitsFrom = requireNonNullElse(waitsFrom, attempt);
        dueAt = checkpoints == null || checkpoints.wakeAt() == null ? dueAt : checkpoints.wakeAt();
        become(RunStatus.AWAITING_RETRY, reason, now);
    }

    private static RunError lost(String message) {
        return RunError.of(ErrorCode.RUNNER_LOST, message);
    }

    private void stopped(String message, Instant now) {
        become(RunStatus.STOPPED, RunError.of(ErrorCode.RUN_STOPPED, message), now);
    }

    private void fail(RunStatus end, RunError error, Instant now) {
        boolean inDoubt = checkpoints != null && checkpoints.hasWriteInDoubt();
        if (status == RunStatus.RUNNING && failures < policy.retries() && !inDoubt) {
            waitsFrom = null;
            dueAt = now.plus(policy.delayAfter(++failures));
            become(RunStatus.AWAITING_RETRY, error, now);
        } else {
            become(end, error, now);
        }
    }

    private void become(RunStatus next, @Nullable RunError error, Instant now) {
        if (!status.canBecome(next)) {
            throw new IllegalStateException("Run %s cannot go from %s to %s".formatted(id, status, next));
        }
        status = next;
        sequence++;
        errorCode = error == null ? null : error.code();
        errorMessage = error == null ? null : error.message();
        errorLine = error == null ? null : error.line();
        if (!next.isLeased()) {
            leaseExpiresAt = null;
            tokenHash = null;
        }
        if (next.isFinal()) {
            finishedAt = now;
        }
    }

    void requireLease(int number) {
        if (!status.isLeased() || number != attempt) {
            throw leaseLost();
        }
    }

    public Optional<RunError> error() {
        return Optional.ofNullable(errorCode).map(code -> new RunError(code, requireNonNull(errorMessage), errorLine));
    }

    /** Without its progress, its output or its error. */
    public RunView summary() {
        return view(null, null, null, null, null);
    }

    RunView view(
            RunView.@Nullable Progress progress,
            @Nullable JsonText output,
            @Nullable RunError error,
            @Nullable String withheld,
            RunView.@Nullable Blocked blocked) {
        return new RunView(
                id,
                taskId,
                revisionNumber,
                policy.mode(),
                new RunView.Origin(
                        origin.cause(),
                        startedBy,
                        isSnippet() ? tokenId : null,
                        origin.serverId(),
                        origin.parentId(),
                        origin.triggerId(),
                        origin.triggerName(),
                        origin.eventId()),
                status,
                attempt,
                createdAt,
                startedAt,
                finishedAt,
                status == RunStatus.AWAITING_RETRY ? dueAt : null,
                progress,
                output,
                null,
                error,
                withheld,
                blocked,
                inputTokens + outputTokens == 0 ? null : new Chat.Usage(inputTokens, outputTokens),
                conversationId == null ? null : conversationId.toString(),
                List.of());
    }

    RunEvent.StatusChanged statusEvent() {
        return new RunEvent.StatusChanged(
                id,
                taskId(),
                status,
                attempt,
                sequence,
                origin.cause(),
                origin.parentId(),
                origin.triggerId(),
                origin.eventId());
    }

    boolean finishedBefore(Instant time) {
        return finishedAt != null && finishedAt.isBefore(time);
    }

    int logLines() {
        return logLines;
    }

    public UUID id() {
        return id;
    }

    public @Nullable UUID tokenId() {
        return tokenId;
    }

    public @Nullable Guarding guarding() {
        return guarding;
    }

    public boolean isTurn() {
        return conversationId != null;
    }

    public UUID rootId() {
        return rootId;
    }

    public boolean isBuild() {
        return policy.mode() == RunMode.BUILD;
    }

    public boolean isSnippet() {
        return policy.mode() == RunMode.CODE;
    }

    public Optional<Integer> waitsFrom() {
        return Optional.ofNullable(waitsFrom);
    }

    public boolean hasTask() {
        return taskId != null;
    }

    /** Only if it {@link #hasTask}, and so is {@link #revisionId}. */
    public UUID taskId() {
        return requireNonNull(taskId);
    }

    public UUID revisionId() {
        return requireNonNull(revisionId);
    }

    public RunStatus status() {
        return status;
    }

    public RunOrigin origin() {
        return origin;
    }

    public RunPolicy policy() {
        return policy;
    }

    public RunGrants grants() {
        return grants;
    }

    public Caller starter() {
        return new Caller(organizationId, startedBy);
    }

    public Attempt attempt() {
        return new Attempt(id, attempt);
    }
}
