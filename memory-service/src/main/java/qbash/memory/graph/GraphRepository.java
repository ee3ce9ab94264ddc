package qbash.memory.graph;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.GraphKey;
import qbash.runtime.storage.Sql;

/** A graph's row comes to be with its first notice or write. Writers take turns by locking it, so no fact is stored twice. */
@Singleton
public class GraphRepository {
    /** It is due again at {@code leasedUntil}, should its worker vanish. */
    record Claim(UUID organizationId, UUID id, Instant leasedUntil) {
        GraphKey key() {
            return new GraphKey(organizationId, id);
        }
    }

    private final Sql sql;

    GraphRepository(Sql sql) {
        this.sql = sql;
    }

    <T> T withLock(GraphKey graph, Supplier<T> work) {
        return QuarkusTransaction.requiringNew().call(() -> {
            sql.update(
                    "insert into graph values (?1, ?2) on conflict (id) do update set due_at = graph.due_at",
                    graph.graphId(),
                    graph.organizationId());
            return work.get();
        });
    }

    public void markDue(GraphKey graph) {
        sql.update(
                "insert into graph values (?1, ?2, now()) on conflict (id) do update set due_at = now(), model_error = null",
                graph.graphId(),
                graph.organizationId());
    }

    public void delete(GraphKey graph) {
        sql.updateInBulk(
                "delete from graph where id = ?1 and organization_id = ?2", graph.graphId(), graph.organizationId());
    }

    List<Claim> claimDue(int count) {
        return sql.list(Claim.class, """
                update graph set due_at = now() + interval '5 minutes'
                where id = any(array(select id from graph where due_at <= now() order by due_at limit ?1 for no key update skip locked))
                returning organization_id, id, due_at
                """, count);
    }

    /** With no pause, it is not due until its definition changes. A notice that has come meanwhile keeps it due. */
    void release(Claim claim, @Nullable Duration pause) {
        sql.update(
                "update graph set due_at = now() + cast(?3 as bigint) * interval '1 second' where id = ?1 and due_at = ?2",
                claim.id(),
                claim.leasedUntil(),
                pause == null ? null : pause.toSeconds());
    }

    void noteModelError(GraphKey graph, @Nullable String error) {
        sql.update("update graph set model_error = ?2 where id = ?1", graph.graphId(), error);
    }

    Optional<String> modelError(GraphKey graph) {
        return sql.find(
                String.class,
                "select model_error from graph where id = ?1 and model_error is not null",
                graph.graphId());
    }
}
