package qbash.registry.execution.run;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.time.Duration;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.DataLogging;
import qbash.registry.catalog.task.TaskDefinition;

/**
 * The rules that a run began under.
 *
 * @param personal whether its starter's own access went into it, which keeps its values from the task's editors
 */
@Embeddable
public record RunPolicy(
        @Enumerated(EnumType.STRING) RunMode mode,
        @Enumerated(EnumType.STRING) DataLogging dataLogging,
        boolean readOnly,
        boolean personal,
        int retries,
        int retryDelaySeconds) {
    static final RunPolicy BUILD = new RunPolicy(RunMode.BUILD, DataLogging.FULL, true, true, 0, 0);

    static final RunPolicy SNIPPET = new RunPolicy(RunMode.CODE, DataLogging.FULL, false, true, 0, 0);

    static final RunPolicy UNSAVED_TESTS = new RunPolicy(RunMode.TEST, DataLogging.FULL, true, true, 0, 0);
    private static final Duration MAX_RETRY_DELAY = Duration.ofHours(1);

    /** An editor who tries a task out sees all of it, and at once. */
    static RunPolicy of(TaskDefinition task, RunMode mode, boolean personal) {
        boolean live = mode == RunMode.LIVE;
        return new RunPolicy(
                mode,
                live ? task.options().dataLogging() : DataLogging.FULL,
                task.readOnly(),
                personal,
                live ? task.options().retries() : 0,
                task.options().retryDelaySeconds());
    }

    /** Nothing is kept of what a guardrail's judge is shown, and a check does not wait for retries. */
    RunPolicy forJudge() {
        return new RunPolicy(mode, DataLogging.NONE, readOnly, personal, 0, 0);
    }

    /** A child is held to whatever its parent is, and to its own task's rules. A snippet's is a live run of its task. */
    RunPolicy forChild(TaskDefinition child) {
        return new RunPolicy(
                isLive() ? RunMode.LIVE : mode,
                dataLogging.orStricter(child.options().dataLogging()),
                readOnly || child.readOnly(),
                personal,
                isLive() ? child.options().retries() : 0,
                child.options().retryDelaySeconds());
    }

    /** Whether its writes are made. */
    boolean isLive() {
        return mode == RunMode.LIVE || mode == RunMode.CODE;
    }

    /** It doubles with each failure. */
    Duration delayAfter(int failures) {
        Duration delay = Duration.ofSeconds(retryDelaySeconds).multipliedBy(1L << Math.min(failures - 1, 20));
        return delay.compareTo(MAX_RETRY_DELAY) < 0 ? delay : MAX_RETRY_DELAY;
    }
}
