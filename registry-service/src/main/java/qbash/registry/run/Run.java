package qbash.registry.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.event.RunEvent;
import qbash.common.internal.Caller;
import qbash.common.json.JsonText;
import qbash.common.run.Attempt;
import qbash.common.run.Ending;
import qbash.common.run.RunError;
import qbash.common.run.RunMessages;
import qbash.common.run.RunStatus;
import qbash.common.run.RunView;

/** A run, and the rules of its life. Every change is made under the row's lock. */
@Entity
@Table(name = "run")
@DynamicUpdate
public class Run {
    static final int MAX_LOST_LEASES = 3;

    @Id
    private UUID id;

    private UUID organizationId;
    private UUID taskId;
    private UUID revisionId;

    @Nullable
    UUID serverId;

    private UUID startedBy;

    @Enumerated(EnumType.STRING)
    private RunStatus status = RunStatus.QUEUED;

    /** Counts the changes of status. */
    private int sequence = 1;

    private int attempt;
    private int lostLeases;
    private @Nullable Instant leaseExpiresAt;

    /** Of the present attempt's token. */
    @Nullable
    String tokenHash;

    /** The latest write that was allowed to go out. While there is none, running again can do no harm. */
    private @Nullable String lastWrite;

    /** How many lines the last attempt logged, by its own report. */
    private int logLines;

    @Enumerated(EnumType.STRING)
    private @Nullable ErrorCode errorCode;

    private @Nullable String errorMessage;
    private @Nullable Integer errorLine;
    private Instant createdAt;
    private @Nullable Instant startedAt;
    private @Nullable Instant finishedAt;

    protected Run() {}

    Run(RunMessages.Start request, UUID revisionId, Instant now) {
        this.id = request.runId();
        this.organizationId = request.caller().organizationId();
        this.startedBy = request.caller().personId();
        this.taskId = request.taskId();
        this.serverId = request.serverId();
        this.revisionId = revisionId;
        this.createdAt = now;
    }

    public static QbashException leaseLost() {
        return new QbashException(ErrorCode.LEASE_LOST, "This attempt no longer holds its run.");
    }

    void claim(String newTokenHash, Instant now, Duration leasePeriod) {
        become(RunStatus.RUNNING, now);
        attempt++;
        logLines = 0;
        tokenHash = newTokenHash;
        leaseExpiresAt = now.plus(leasePeriod);
        startedAt = requireNonNullElse(startedAt, now);
    }

    void renew(int number, Instant until) {
        requireLease(number);
        leaseExpiresAt = until;
    }

    void allowWrite(int number, String step) {
        requireLease(number);
        if (status == RunStatus.TERMINATING) {
            throw new QbashException(ErrorCode.RUN_STOPPED, "The run is being stopped.");
        }
        lastWrite = step;
    }

    void finish(int number, Ending ending, int lines, Instant now) {
        requireLease(number);
        logLines = lines;
        switch (ending.kind()) {
            case SUCCESS -> become(RunStatus.SUCCESS, now);
            case ERROR -> fail(RunStatus.ERROR, requireNonNull(ending.error()), now);
            case TIMEOUT -> fail(RunStatus.TIMEOUT, requireNonNull(ending.error()), now);
            case STOPPED, LOST -> interrupt(now);
        }
    }

    void expireLease(Instant now) {
        if (leaseExpiresAt != null && leaseExpiresAt.isBefore(now)) {
            interrupt(now);
        }
    }

    void stop(Instant now) {
        switch (status) {
            case QUEUED ->
                fail(
                        RunStatus.CANCELLED,
                        RunError.of(ErrorCode.RUN_STOPPED, "The run was cancelled before it began."),
                        now);
            case AWAITING_RETRY -> stopped(now);
            case RUNNING -> become(RunStatus.TERMINATING, now);
            default -> {}
        }
    }

    /** The attempt ended before its script did. */
    private void interrupt(Instant now) {
        if (status == RunStatus.TERMINATING) {
            stopped(now);
        } else if (lastWrite != null) {
            lost(
                    "The runner was shut down or crashed after the task began %s, whose outcome is unknown. It was not run again."
                            .formatted(lastWrite),
                    now);
        } else if (++lostLeases >= MAX_LOST_LEASES) {
            lost(
                    "The run lost its runner %d times, to a shutdown or a crash. It wrote nothing."
                            .formatted(lostLeases),
                    now);
        } else {
            become(RunStatus.AWAITING_RETRY, now);
        }
    }

    private void stopped(Instant now) {
        fail(RunStatus.STOPPED, RunError.of(ErrorCode.RUN_STOPPED, "The run was stopped."), now);
    }

    private void lost(String message, Instant now) {
        fail(RunStatus.ERROR, RunError.of(ErrorCode.RUNNER_LOST, message), now);
    }

    private void fail(RunStatus next, RunError error, Instant now) {
        become(next, now);
        errorCode = error.code();
        errorMessage = error.message();
        errorLine = error.line();
    }

    private void become(RunStatus next, Instant now) {
        if (!status.canBecome(next)) {
            throw new IllegalStateException("Run %s cannot go from %s to %s".formatted(id, status, next));
        }
        status = next;
        sequence++;
        if (!next.isLeased()) {
            leaseExpiresAt = null;
            tokenHash = null;
        }
        if (next.isFinal()) {
            finishedAt = now;
        }
    }

    private void requireLease(int number) {
        if (!status.isLeased() || number != attempt) {
            throw leaseLost();
        }
    }

    RunView view(RunView.@Nullable Progress progress, @Nullable JsonText output) {
        RunError error = errorCode == null ? null : new RunError(errorCode, requireNonNull(errorMessage), errorLine);
        return new RunView(id, taskId, status, attempt, createdAt, startedAt, finishedAt, progress, output, error);
    }

    RunEvent.StatusChanged statusEvent() {
        return new RunEvent.StatusChanged(id, taskId, status, attempt, sequence);
    }

    UUID id() {
        return id;
    }

    UUID taskId() {
        return taskId;
    }

    RunStatus status() {
        return status;
    }

    boolean finishedBefore(Instant time) {
        return finishedAt != null && finishedAt.isBefore(time);
    }

    int logLines() {
        return logLines;
    }

    public UUID revisionId() {
        return revisionId;
    }

    public Caller starter() {
        return new Caller(organizationId, startedBy);
    }

    public Attempt attempt() {
        return new Attempt(id, attempt);
    }
}
