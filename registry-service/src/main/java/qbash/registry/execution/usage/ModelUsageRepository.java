package qbash.registry.execution.usage;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import qbash.contracts.model.Chat;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

/** One row for each day, member, account and model. */
@Singleton
class ModelUsageRepository {
    record Sum(UUID personId, UUID accountId, String model, long calls, long inputTokens, long outputTokens) {}

    private final Sql sql;

    ModelUsageRepository(Sql sql) {
        this.sql = sql;
    }

    void add(Chat.Spending spent) {
        sql.update(
                """
                        insert into model_usage as u values (?1, cast(now() at time zone 'UTC' as date), ?2, ?3, ?4, 1, ?5, ?6)
                        on conflict (organization_id, day, person_id, account_id, model) do update set calls = u.calls + 1,
                            input_tokens = u.input_tokens + excluded.input_tokens, output_tokens = u.output_tokens + excluded.output_tokens
                        """,
                spent.caller().organizationId(),
                spent.caller().personId(),
                spent.accountId(),
                spent.model(),
                spent.usage().inputTokens(),
                spent.usage().outputTokens());
    }

    long tokensThisMonth(UUID organizationId) {
        return sql.find(Long.class, """
                select cast(coalesce(sum(input_tokens + output_tokens), 0) as bigint) from model_usage
                where organization_id = ?1 and day >= date_trunc('month', now() at time zone 'UTC')
                """, organizationId).orElseThrow();
    }

    List<Sum> sumAll(UUID organizationId, int days) {
        return sum(recent(organizationId, days));
    }

    /** A member's own, and everyone's at these accounts. */
    List<Sum> sumFor(Member member, List<UUID> accountIds, int days) {
        return sum(recent(member.organizationId(), days)
                .either("person_id = ?", member.personId(), "account_id = any(?)", accountIds.toArray(UUID[]::new)));
    }

    private static WhereClause recent(UUID organizationId, int days) {
        return new WhereClause()
                .and("organization_id = ?", organizationId)
                .and("day > cast(now() at time zone 'UTC' as date) - cast(? as integer)", days);
    }

    private List<Sum> sum(WhereClause where) {
        return where.list(sql, Sum.class, """
    select person_id, account_id, model,
        cast(sum(calls) as bigint), cast(sum(input_tokens) as bigint), cast(sum(output_tokens) as bigint)
    from model_usage where %s group by 1, 2, 3 order by sum(input_tokens + output_tokens) desc
    """);
    }
}
