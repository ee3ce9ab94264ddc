package qbash.registry.catalog.task;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What the catalog has to know of a task's runs before it prunes or deletes the task. */
public interface TaskRunStore {
    long countUnfinished(Task task);

    /** Whether the last run of its tests succeeded. */
    boolean hasPassedTests(TaskRevision revision);

    /** By task. */
    Map<UUID, Long> countLive(List<UUID> taskIds);

    boolean hasMoreRunsThan(Task task, int limit);

    boolean hasMoreLinesAndStepsThan(Task task, int limit);

    /** Deletes as many as suit one short transaction, and returns their number. */
    int deleteSome(UUID taskId);
}
