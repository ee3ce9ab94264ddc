package qbash.registry.execution.calllog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.packages.Preset;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

/** Calls are written in batches, and only ever searched or summed up. */
@Singleton
class CallLogRepository {
    private static final int MAX_TOOLS = 2_000;
    private static final int MAX_PERIODS = 1_000;
    private static final int DELETED_AT_ONCE = 10_000;

    /** Which of one server's calls are wanted. What is null is not asked about. */
    record Search(
            UUID serverId,
            @Nullable Preset preset,
            @Nullable List<UUID> memberIds,
            @Nullable String tool,
            @Nullable String status,
            Instant since,
            @Nullable Instant until) {}

    @SuppressWarnings("ArrayRecordComponent") // as the driver gives it
    record Row(
            UUID id,
            UUID memberId,
            String authentication,
            @Nullable UUID tokenId,
            String tool,
            Instant startedAt,
            long durationMs,
            String status,
            String[] argumentNames,
            long responseBytes,
            @Nullable String errorCode,
            @Nullable String error,
            @Nullable UUID executionId,
            @Nullable String preset,
            @Nullable String firedChecks) {}

    record ToolStats(String tool, long calls, long errors, long p50Ms, long p95Ms, long maxMs) {}

    record Period(Instant start, long calls, long errors, long p50Ms, long p95Ms) {}

    record Position(Instant startedAt, UUID id) {
        Position {
            requireNonNull(startedAt);
            requireNonNull(id);
        }
    }

    private final Sql sql;

    CallLogRepository(Sql sql) {
        this.sql = sql;
    }

    /** Each has the table's columns as its keys. One that is stored already changes nothing. */
    void insert(List<ObjectNode> calls) {
        sql.update("""
                        insert into tool_call
                        select call_id, organization_id, server_id, member_id, authentication, token_id, tool, started_at,
                               duration_ms, status, argument_names, response_bytes, error_code, error, execution_id, preset, fired_checks
                from json_populate_recordset(cast(null as tool_call), cast(?1 as json))
                        on conflict do nothing
                        """, Json.text(calls));
    }

    List<Row> findNewest(Search search, Paging paging) {
        WhereClause where = where(search);
        paging.after(Position.class)
                .ifPresent(last -> where.before("started_at, call_id", last.startedAt(), last.id()));
        return where.list(sql, Row.class, """
                        select call_id, member_id, authentication, token_id, tool, started_at, duration_ms, status,
                               argument_names, response_bytes, error_code, error, execution_id, preset, cast(fired_checks as text)
                from tool_call where %s order by started_at desc, call_id desc
                        """ + "limit " + paging.toRead());
    }

    List<ToolStats> sumByTool(Search search) {
        return where(search).list(sql, ToolStats.class, """
                        select tool, count(*) as calls, count(*) filter (where status = 'error') as errors,
                               percentile_disc(0.5) within group (order by duration_ms) as p50,
                               percentile_disc(0.95) within group (order by duration_ms) as p95, max(duration_ms)
                        from tool_call where %s group by tool order by calls desc, tool
                        """ + "limit " + MAX_TOOLS);
    }

    List<Period> sumByPeriod(Search search, int minutes) {
        return where(search).list(sql, Period.class, """
                        select date_bin(interval '%d minutes', started_at, timestamptz 'epoch') as start,
                               count(*) as calls, count(*) filter (where status = 'error') as errors,
                               percentile_disc(0.5) within group (order by duration_ms) as p50,
                               percentile_disc(0.95) within group (order by duration_ms) as p95
                        from tool_call where %%s group by start order by start desc
                        """.formatted(minutes) + "limit " + MAX_PERIODS);
    }

    private static WhereClause where(Search search) {
        List<UUID> memberIds = search.memberIds();
        return new WhereClause()
                .and("server_id = ?", search.serverId())
                .and(
                        "preset = ?",
                        search.preset() == null
                                ? null
                                : Json.tree(search.preset()).asText())
                .and("member_id = any(?)", memberIds == null ? null : memberIds.toArray(UUID[]::new))
                .and("tool = ?", search.tool())
                .and("status = ?", search.status())
                .and("started_at >= ?", search.since())
                .and("started_at < ?", search.until());
    }

    int deleteSomeStartedBefore(Instant oldest) {
        return sql.update(
                "delete from tool_call where ctid = any(array(select ctid from tool_call where started_at < ?1 limit ?2))",
                oldest,
                DELETED_AT_ONCE);
    }
}
