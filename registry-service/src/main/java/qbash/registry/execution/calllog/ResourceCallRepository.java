package qbash.registry.execution.calllog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

/** The queries of database accounts, and the calls that guardrails have fired on. */
@Singleton
class ResourceCallRepository {
    private static final int DELETED_AT_ONCE = 10_000;

    /** {@code details} is a JSON object. */
    record Row(
            UUID id,
            UUID memberId,
            String tool,
            Instant startedAt,
            long durationMs,
            String status,
            @Nullable UUID executionId,
            String details) {}

    private final Sql sql;

    ResourceCallRepository(Sql sql) {
        this.sql = sql;
    }

    /** Each has the table's columns as its keys. One that is stored already, or whose resource is gone, changes nothing. */
    void insert(List<ObjectNode> calls) {
        sql.update("""
        insert into resource_call
        select call.* from json_populate_recordset(cast(null as resource_call), cast(?1 as json)) as call
        where exists (select from resource where id = call.resource_id)
        on conflict do nothing
        """, Json.text(calls));
    }

    /** With no member, everyone's. */
    List<Row> findNewest(UUID resourceId, @Nullable UUID memberId, Paging paging) {
        WhereClause where = new WhereClause().and("resource_id = ?", resourceId).and("member_id = ?", memberId);
        paging.after(CallLogRepository.Position.class)
                .ifPresent(last -> where.before("started_at, call_id", last.startedAt(), last.id()));
        return where.list(sql, Row.class, """
        select call_id, member_id, tool, started_at, duration_ms, status, execution_id, cast(details as text)
        from resource_call where %s order by started_at desc, call_id desc
        """ + "limit " + paging.toRead());
    }

    int deleteSomeStartedBefore(Instant oldest) {
        return sql.update(
                "delete from resource_call where ctid = any(array(select ctid from resource_call where started_at < ?1 limit ?2))",
                oldest,
                DELETED_AT_ONCE);
    }
}
