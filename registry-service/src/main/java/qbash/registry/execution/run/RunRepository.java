package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.exception.ConstraintViolationException;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.RunCause;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.catalog.task.TaskRevisionRepository;
import qbash.runtime.storage.Sql;

/** Runs in Postgres. The lists of statuses here match the partial indexes on the table. */
@Singleton
public class RunRepository implements PanacheRepositoryBase<Run, UUID> {
    private final Sql sql;
    private final TaskRevisionRepository revisions;
    private final RunPayloadRepository payloads;

    RunRepository(Sql sql, TaskRevisionRepository revisions, RunPayloadRepository payloads) {
        this.sql = sql;
        this.revisions = revisions;
        this.payloads = payloads;
    }

    public Optional<Run> byToken(String tokenHash) {
        return find("tokenHash", tokenHash).singleResultOptional();
    }

    /** A tree has one lock, its root's, so that a parent and a child never wait for each other's. */
    Optional<Run> lock(UUID id) {
        find("id = (select rootId from Run where id = ?1)", id)
                .withLock(LockModeType.PESSIMISTIC_WRITE)
                .list();
        return findByIdOptional(id);
    }

    /** Takes its tree's lock, and makes sure that the attempt still holds it. */
    public Run hold(Attempt attempt) {
        Run run = lock(attempt.runId()).orElseThrow(Run::leaseLost);
        run.requireGoingOn(attempt.number());
        return run;
    }

    public TaskRevision revision(Run run) {
        return revisions.findCached(run.revisionId());
    }

    /** Whether a trigger or an alert began its tree, so that no person is calling. */
    public boolean isUnattended(Run run) {
        return findById(run.rootId()).origin().cause() != RunCause.CALL;
    }

    /** It takes no lock on a run that is held back, which {@link RunConcurrencyLimiter} relies on. */
    Optional<Run> lockIfDue(UUID id, Instant now) {
        return find(
                        "id = ?1 and origin.parentId is null and status in (QUEUED, AWAITING_RETRY) and dueAt <= ?2",
                        id,
                        now)
                .withLock(LockModeType.PESSIMISTIC_WRITE)
                .singleResultOptional();
    }

    /** Its parent first. */
    List<Run> ancestors(Run run) {
        return Stream.iterate(
                        run,
                        Objects::nonNull,
                        child -> child.origin().parentId() == null
                                ? null
                                : findById(child.origin().parentId()))
                .skip(1)
                .toList();
    }

    /** Its own task and the server that it came through, and those of the runs above it. Their guardrails hold for it. */
    public List<UUID> tasksAndServersBehind(Run run) {
        return Stream.concat(Stream.of(run), ancestors(run).stream()).toList().reversed().stream()
                .flatMap(each -> Stream.of(each.origin().serverId(), each.hasTask() ? each.taskId() : null))
                .filter(Objects::nonNull)
                .toList();
    }

    List<Run> unfinishedChildrenInTree(UUID rootId) {
        return list("rootId = ?1 and origin.parentId is not null and finishedAt is null", rootId);
    }

    /** Returns false if its task has just been pruned or deleted. The transaction then has to be rolled back. */
    boolean insert(Run run, JsonNode inputs) {
        try {
            persistAndFlush(run);
        } catch (ConstraintViolationException refused) {
            if (refused.getKind() == ConstraintViolationException.ConstraintKind.FOREIGN_KEY) {
                return false;
            }
            throw refused;
        }
        return payloads.insertUnlessTaskIsPruned(run, inputs);
    }

    /** Every run of the tree is its starter's own from now on. */
    void makePersonal(UUID rootId) {
        sql.update(
                "update run set personal = true where not personal and (id = ?1 or (root_id = ?1 and parent_id is not null))",
                rootId);
    }

    List<Run> listNewestFirst(List<UUID> ids) {
        return ids.isEmpty() ? List.of() : list("id in ?1 order by number desc", ids);
    }

    public boolean hasQueued(UUID organizationId, UUID taskId, UUID triggerId) {
        return !ids(
                        "organizationId = ?1 and taskId = ?2 and origin.triggerId = ?3 and status = QUEUED",
                        organizationId,
                        taskId,
                        triggerId)
                .isEmpty();
    }

    List<UUID> findTasksWithQueuedRuns() {
        return find("select distinct taskId from Run where status = QUEUED and policy.mode = LIVE")
                .project(UUID.class)
                .list();
    }

    /** Its live ones, newest first. */
    List<UUID> findQueued(UUID taskId) {
        return ids("taskId = ?1 and status = QUEUED and policy.mode = LIVE order by number desc", taskId);
    }

    List<UUID> withExpiredLease(Instant now) {
        return ids("status in (RUNNING, TERMINATING) and leaseExpiresAt < ?1", now);
    }

    private List<UUID> ids(String condition, Object... values) {
        return find("select id from Run where " + condition, values)
                .project(UUID.class)
                .list();
    }

    /** The oldest held call that waits for its starter: its own, or if it is no child, its tree's. */
    Optional<UUID> awaitedApproval(Run run) {
        return sql.find(
                UUID.class,
                "select id from open_permission where ?1 in (root_id, run_id) order by created_at limit 1",
                run.id());
    }

    /** Those that have ended, or that wait for their caller. */
    List<UUID> finishedAmong(List<UUID> ids) {
        return sql.list(UUID.class, """
                        select id from run where id = any(?1) and finished_at is not null
                        union select root_id from open_question where root_id = any(?1)
                        union select root_id from open_permission where root_id = any(?1)
                        """, (Object) ids.toArray(UUID[]::new));
    }
}
