package qbash.registry.execution.run;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.run.RunStatus;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.catalog.task.TaskRunStore;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

/** Searches, counts and deletes runs in bulk. */
@Singleton
class RunHistoryRepository implements TaskRunStore {
    private static final int DELETED_AT_ONCE = 200;

    /**
     * Which live runs are wanted.
     *
     * @param everyones if not, only those that the reader started, and no children
     * @param statuses with none, any
     */
    record Filter(
            Member reader,
            @Nullable UUID taskId,
            List<UUID> exceptTaskIds,
            boolean everyones,
            Collection<RunStatus> statuses) {}

    private record RunCount(UUID taskId, long runs) {}

    private final Sql sql;

    RunHistoryRepository(Sql sql) {
        this.sql = sql;
    }

    List<UUID> findNewest(Filter filter, int limit) {
        return newest(where(filter), limit);
    }

    List<UUID> findNewest(
            Filter filter,
            @Nullable List<UUID> starterIds,
            @Nullable Instant until,
            @Nullable Long beforeNumber,
            int limit) {
        return newest(
                where(filter)
                        .and("started_by = any(?)", starterIds == null ? null : starterIds.toArray(UUID[]::new))
                        .and("created_at < ?", until)
                        .and("number < ?", beforeNumber),
                limit);
    }

    /** The newest of those whose values are not someone else's own. */
    Optional<UUID> findNewestOpen(Filter filter) {
        return newest(
                        where(filter)
                                .and(
                                        "(not personal or started_by = ?)",
                                        filter.reader().personId()),
                        1)
                .stream()
                .findFirst();
    }

    /** The statuses are spelled out, so that Postgres sees whether its index of the runs that did not succeed will do. */
    private static WhereClause where(Filter filter) {
        WhereClause where = new WhereClause()
                .and("organization_id = ?", filter.reader().organizationId())
                .and("task_id = ?", filter.taskId())
                .and(
                        "task_id <> all(?)",
                        filter.exceptTaskIds().isEmpty()
                                ? null
                                : filter.exceptTaskIds().toArray(UUID[]::new))
                .and(
                        "started_by = ? and cause <> 'TASK'",
                        filter.everyones() ? null : filter.reader().personId());
        return filter.statuses().isEmpty()
                ? where
                : where.and(filter.statuses().stream()
                        .map(RunStatus::name)
                        .collect(Collectors.joining("', '", "status in ('", "')")));
    }

    private List<UUID> newest(WhereClause where, int limit) {
        return where.list(
                sql, UUID.class, "select id from run where %s and mode = 'LIVE' order by number desc limit " + limit);
    }

    @Override
    public long countUnfinished(Task task) {
        return sql.find(Long.class, """
    select count(*) from run where organization_id = ?1 and task_id = ?2
        and status in ('QUEUED', 'RUNNING', 'AWAITING_RETRY', 'TERMINATING')
    """, task.organizationId(), task.id()).orElseThrow();
    }

    @Override
    public boolean hasPassedTests(TaskRevision revision) {
        return sql.find(
                        Boolean.class,
                        "select status = 'SUCCESS' from run where revision_id = ?1 and mode = 'TEST' order by number desc limit 1",
                        revision.id())
                .orElse(false);
    }

    @Override
    public Map<UUID, Long> countLive(List<UUID> taskIds) {
        if (taskIds.isEmpty()) {
            return Map.of();
        }
        return sql
                .list(
                        RunCount.class,
                        "select task, (select count(*) from run where task_id = task and mode = 'LIVE') from unnest(?1) as task",
                        (Object) taskIds.toArray(UUID[]::new))
                .stream()
                .collect(Collectors.toMap(RunCount::taskId, RunCount::runs));
    }

    @Override
    public boolean hasMoreRunsThan(Task task, int limit) {
        return sql.find(Integer.class, "select 1 from run where task_id = ?1 offset ?2 limit 1", task.id(), limit)
                .isPresent();
    }

    @Override
    public boolean hasMoreLinesAndStepsThan(Task task, int limit) {
        return sql.find(Integer.class, """
    select 1 from run_log_line where run_id = any(array(select id from run where task_id = ?1))
    union all select 1 from run_step where run_id = any(array(select id from run where task_id = ?1))
    offset ?2 limit 1
    """, task.id(), limit).isPresent();
    }

    @Override
    public int deleteSome(UUID taskId) {
        return sql.update(
                "delete from run where id in (select id from run where task_id = ?1 limit %d)"
                        .formatted(DELETED_AT_ONCE),
                taskId);
    }

    int deleteSomeFinished(Instant before) {
        return deleteSomeWhere("finished_at < ?1", before);
    }

    /** Previews, tests and turns of the builder. */
    int deleteSomeFinishedTrials(Instant before) {
        // A snippet's writes are real, so it is kept as long as a live run.
        return deleteSomeWhere("mode <> 'LIVE' and mode <> 'CODE' and finished_at < ?1", before);
    }

    private int deleteSomeWhere(String condition, Instant before) {
        return sql.update(
                "delete from run where id in (select id from run where %s limit %d for update skip locked)"
                        .formatted(condition, DELETED_AT_ONCE),
                before);
    }
}
