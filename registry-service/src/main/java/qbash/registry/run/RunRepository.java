package qbash.registry.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.common.json.JsonText;
import qbash.common.run.Attempt;
import qbash.common.run.Cause;
import qbash.registry.task.TaskRevision;

/** Runs in Postgres. The lists of statuses here match the partial indexes on the table. */
@Singleton
public class RunRepository implements PanacheRepositoryBase<Run, UUID> {
    public Optional<Run> byToken(String tokenHash) {
        return find("tokenHash", tokenHash).singleResultOptional();
    }

    /** A tree has one lock, its root's, so that a parent and a child never wait for each other's. */
    Optional<Run> lock(UUID id) {
        getSession()
                .createNativeQuery(
                        "select {run.*} from run where id = (select root_id from run where id = ?1) for no key update",
                        Run.class,
                        "run")
                .setParameter(1, id)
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
        return getSession().find(TaskRevision.class, run.revisionId());
    }

    /** Whether a trigger or an alert began its tree, so that no person is calling. */
    public boolean isUnattended(Run run) {
        return findById(run.rootId()).origin().cause() != Cause.CALL;
    }

    /** It takes no lock on a run that is held back, which {@link Lanes} relies on. */
    Optional<Run> lockIfDue(UUID id, Instant now) {
        return getSession()
                .createNativeQuery("""
                        select {run.*} from run where id = ?1 and parent_id is null and status in ('QUEUED', 'AWAITING_RETRY') and due_at <= ?2
                        for no key update
                        """, Run.class, "run")
                .setParameter(1, id)
                .setParameter(2, now)
                .uniqueResultOptional();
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

    List<Run> unfinishedChildrenInTree(UUID rootId) {
        return list("rootId = ?1 and origin.parentId is not null and finishedAt is null", rootId);
    }

    void insert(Run run, JsonNode inputs) {
        persist(run);
        getSession().persist(new RunPayload(run, inputs));
    }

    @Nullable
    JsonText inputs(UUID runId) {
        return payload("inputs", runId);
    }

    @Nullable
    JsonText output(UUID runId) {
        return payload("output", runId);
    }

    private @Nullable JsonText payload(String field, UUID runId) {
        String json = getSession()
                .createSelectionQuery("select " + field + " from RunPayload where runId = :id", String.class)
                .setParameter("id", runId)
                .getSingleResult();
        return json == null ? null : new JsonText(json);
    }

    void storeOutput(UUID runId, JsonText output) {
        update("update RunPayload set output = ?1 where runId = ?2", output.json(), runId);
    }

    void expireValues(UUID runId, Instant at) {
        update("update RunPayload set inputs = null, expiresAt = ?1 where runId = ?2", at, runId);
    }

    /** The longest due run of the organization that has the fewest running. */
    Optional<UUID> nextDue(Instant now) {
        return getSession()
                .createNativeQuery("""
                        select oldest.id from organization o
                        cross join lateral (
                            select id, due_at from run
                            where organization_id = o.id and status in ('QUEUED', 'AWAITING_RETRY') and parent_id is null and due_at <= ?1
                            order by due_at limit 1) oldest
                        order by (select count(*) from run where organization_id = o.id and status in ('RUNNING', 'TERMINATING')),
                            oldest.due_at
                        limit 1
                        """, UUID.class)
                .setParameter(1, now)
                .uniqueResultOptional();
    }

    public boolean hasQueued(UUID taskId, UUID triggerId) {
        return !getSession()
                .createNativeQuery(
                        "select id from run where task_id = ?1 and trigger_id = ?2 and status = 'QUEUED' limit 1",
                        UUID.class)
                .setParameter(1, taskId)
                .setParameter(2, triggerId)
                .list()
                .isEmpty();
    }

    /** The oldest held call that waits for its starter: its own, or if it is no child, its tree's. */
    Optional<UUID> awaitedApproval(Run run) {
        return getSession()
                .createNativeQuery(
                        "select id from open_permission where ?1 in (root_id, run_id) order by created_at limit 1",
                        UUID.class)
                .setParameter(1, run.id())
                .uniqueResultOptional();
    }

    long queued(UUID organizationId) {
        return getSession()
                .createNativeQuery(
                        "select count(*) from run where organization_id = ?1 and status = 'QUEUED'", Long.class)
                .setParameter(1, organizationId)
                .getSingleResult();
    }

    List<UUID> withExpiredLease(Instant now) {
        return getSession()
                .createNativeQuery(
                        "select id from run where status in ('RUNNING', 'TERMINATING') and lease_expires_at < :now",
                        UUID.class)
                .setParameter("now", now)
                .list();
    }

    /** Those that have ended, or that wait for their caller. */
    List<UUID> finishedAmong(List<UUID> ids) {
        return getSession()
                .createNativeQuery("""
                        select id from run where id = any(:ids) and finished_at is not null
                        union select root_id from open_question where root_id = any(:ids)
                        union select root_id from open_permission where root_id = any(:ids)
                        """, UUID.class)
                .setParameter("ids", ids.toArray(UUID[]::new))
                .list();
    }
}
