package qbash.registry.execution.run;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.runtime.storage.Sql;

/** What runs have taken, by day. The sums are brought up to date in the background, so the end of a run pays nothing for them. */
@Singleton
public class RunUsageRepository {

    /** A child's time and tokens are part of its parent's. Runs of earlier releases have only their start and end. */
    private static final String SUMS = """
            select organization_id, cast(finished_at at time zone 'UTC' as date) as day, task_id, started_by as person_id, count(*) as runs,
              sum(coalesce(worked_millis, 1000 * extract(epoch from finished_at - started_at), 0)) as worked_millis,
              sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens
            from run where parent_id is null and %s group by 1, 2, 3, 4
            """;

    public record Sum(
            String day,
            @Nullable UUID taskId,
            UUID personId,
            long runs,
            long workedMillis,
            long inputTokens,
            long outputTokens) {}

    private final Sql sql;

    RunUsageRepository(Sql sql) {
        this.sql = sql;
    }

    /** Counts up to a day of the runs that ended before a time. Returns 0 once there is no more to do. */
    public int countSome(Instant before) {
        return sql.update(
                """
                with period as materialized (
                  select counted_until as since, least(counted_until + interval '1 day', ?1) as until
                  from run_usage_progress where counted_until < ?1 for update),
                counted as (
                  insert into run_usage as u %s
                  on conflict (organization_id, day, task_id, person_id) do update
                  set runs = u.runs + excluded.runs, worked_millis = u.worked_millis + excluded.worked_millis,
                    input_tokens = u.input_tokens + excluded.input_tokens, output_tokens = u.output_tokens + excluded.output_tokens)
                update run_usage_progress set counted_until = until from period
                """.formatted(SUMS.formatted(
                        "finished_at >= (select since from period) and finished_at < (select until from period)")),
                before);
    }

    /** Of the last days, with the runs that have not been counted yet. */
    public List<Sum> read(UUID organizationId, int days) {
        return sql.list(
                Sum.class,
                """
                select cast(day as text), task_id, person_id, cast(sum(runs) as bigint), cast(sum(worked_millis) as bigint),
                  cast(sum(input_tokens) as bigint), cast(sum(output_tokens) as bigint)
                from (select * from run_usage where organization_id = ?1 union all %s) usage
                where day > cast(now() at time zone 'UTC' as date) - cast(?2 as integer) group by 1, 2, 3 order by 1
                """.formatted(SUMS.formatted(
                        "organization_id = ?1 and finished_at >= (select counted_until from run_usage_progress)")),
                organizationId,
                days);
    }
}
