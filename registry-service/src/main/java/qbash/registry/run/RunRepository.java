package qbash.registry.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.json.JsonText;

/** Runs in Postgres. The lists of statuses here match the partial indexes on the table. */
@Singleton
public class RunRepository implements PanacheRepositoryBase<Run, UUID> {

    public Optional<Run> byToken(String tokenHash) {
        return find("tokenHash", tokenHash).singleResultOptional();
    }

    Optional<Run> lock(UUID id) {
        return findByIdOptional(id, LockModeType.PESSIMISTIC_WRITE);
    }

    void insert(Run run, JsonNode inputs) {
        persist(run);
        getSession().persist(new RunPayload(run, inputs));
    }

    JsonText inputs(UUID runId) {
        return requireNonNull(payload("inputs", runId));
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

    /** The oldest waiting run of the organization that has the fewest running. */
    Optional<UUID> nextDue() {
        return getSession().createNativeQuery("""
                        select oldest.id from organization o
                        cross join lateral (
                            select id, created_at from run
                            where organization_id = o.id and status in ('QUEUED', 'AWAITING_RETRY')
                            order by created_at limit 1) oldest
                        order by (select count(*) from run where organization_id = o.id and status in ('RUNNING', 'TERMINATING')),
                            oldest.created_at
                        limit 1
                        """, UUID.class).uniqueResultOptional();
    }

    List<UUID> withExpiredLease(Instant now) {
        return getSession()
                .createNativeQuery(
                        "select id from run where status in ('RUNNING', 'TERMINATING') and lease_expires_at < :now",
                        UUID.class)
                .setParameter("now", now)
                .list();
    }

    List<UUID> finishedAmong(List<UUID> ids) {
        return getSession()
                .createNativeQuery("select id from run where id = any(:ids) and finished_at is not null", UUID.class)
                .setParameter("ids", ids.toArray(UUID[]::new))
                .list();
    }
}
