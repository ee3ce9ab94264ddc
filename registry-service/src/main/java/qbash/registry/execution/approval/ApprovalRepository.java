package qbash.registry.execution.approval;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Attempt;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

/** Each change of status is conditional, so of two that race, one wins. */
@Singleton
class ApprovalRepository implements PanacheRepositoryBase<Approval, UUID> {
    /** Longer than a gateway takes to hand a call on. If it does take longer, the token service still sends it once. */
    private static final Duration CLAIM = Duration.ofSeconds(20);

    private static final int CLAIMED_AT_ONCE = 10;

    record Position(Instant createdAt, UUID id) {}

    record Unmasked(UUID id, @Nullable String arguments) {}

    private final Sql sql;

    ApprovalRepository(Sql sql) {
        this.sql = sql;
    }

    /** Returns it as the view has it. */
    Approval insert(Approval approval) {
        persistAndFlush(approval);
        getSession().detach(approval);
        return findById(approval.id);
    }

    Optional<Approval> findAtStep(Attempt attempt, String stepHash) {
        return find("runId = ?1 and attempt = ?2 and stepHash = ?3", attempt.runId(), attempt.number(), stepHash)
                .singleResultOptional();
    }

    /**
     * The same call as an earlier attempt left it, undecided or unused. It is this step's from now on. A refusal from before the
     * latest result of {@code qbash.once} may have been part of that result, so it is not used again.
     */
    Optional<Approval> takeOver(Attempt attempt, int firstAttempt, String callHash, String stepHash) {
        return sql.find(UUID.class, """
                update approval set attempt = ?2, step_hash = ?5 where id = (
                  select id from approval where run_id = ?1 and attempt >= ?3 and attempt < ?2 and starts_with(step_hash, ?4)
                  and status in ('PENDING', 'APPROVED', 'DENIED', 'EXPIRED')
                      and (status = 'APPROVED' or least(decided_at, expires_at) > all(
                          select stored_at from run_checkpoint where run_id = ?1 and starts_with(key, 'once '))) order by created_at limit 1)
                returning id
                """, attempt.runId(), attempt.number(), firstAttempt, callHash, stepHash)
                .map(this::findById);
    }

    /** The same call of the same client, unless it has been made or has lapsed. A denial stands for an hour. */
    Optional<Approval> findToRepeat(UUID subjectId, UUID requesterId, String callHash) {
        return find("""
        subjectId = ?1 and requestedBy = ?2 and stepHash = ?3 and runId is null
        and (presentStatus in (PENDING, APPROVED) or (presentStatus = DENIED and decidedAt > ?4)) order by createdAt desc
        """, subjectId, requesterId, callHash, Instant.now().minus(Duration.ofHours(1)))
                .firstResultOptional();
    }

    /** The resources whose managers decide on any of an organization's calls. */
    List<UUID> findDecidingResources(UUID organizationId) {
        return sql.list(
                UUID.class,
                "select distinct coalesce(guardrail_id, account_id) from approval where organization_id = ?1",
                organizationId);
    }

    void storeAnswer(UUID id, CallExecution.Answer answer) {
        sql.update(
                "update approval set answer = ?2 where id = ?1 and status = 'STARTED' and answer is null",
                id,
                Json.text(answer));
    }

    /** Newest first: those that are for the managers of these resources, and the member's own. */
    List<Approval> search(Member member, List<UUID> managedIds, Approval.@Nullable Status status, Paging paging) {
        WhereClause where = new WhereClause()
                .and("organizationId = ?", member.organizationId())
                .and("presentStatus = ?", status)
                .either(
                        "(callerDecides = false or guardrailId is not null) and coalesce(guardrailId, subjectId) in ?",
                        managedIds,
                        "(callerDecides = true or runId is null) and requestedBy = ?",
                        member.personId());
        paging.after(Position.class)
                .ifPresent(position -> where.before("createdAt, id", position.createdAt(), position.id()));
        return find(where.text() + " order by createdAt desc, id desc", where.values())
                .page(0, paging.toRead())
                .list();
    }

    /** The stored status is asked for too, since that has an index. */
    long countPending(UUID subjectId, UUID requesterId) {
        return sql.find(
                        Long.class,
                        "select count(*) from approval_now where account_id = ?1 and requested_by = ?2 and status = 'PENDING' and present_status = 'PENDING'",
                        subjectId,
                        requesterId)
                .orElseThrow();
    }

    /**
     * Returns whether it was still in the first status. An approval is given an hour at least to be acted on. The entity
     * stays as it was, and the next lookup reads it anew.
     */
    boolean move(
            Approval approval,
            Approval.Status from,
            Approval.Status to,
            @Nullable UUID deciderId,
            @Nullable String reason) {
        getSession().detach(approval);
        return sql.update("""
                                update approval set status = ?1, reason = coalesce(?2, reason), decided_by = coalesce(?3, decided_by),
                                    decided_at = coalesce(decided_at, now()),
                                    expires_at = case when ?1 = 'APPROVED' then greatest(expires_at, now() + interval '1 hour') else expires_at end,
                                    arguments = case when keeps_arguments or ?1 = 'APPROVED' then arguments end
                                where id = ?4 and status = ?5
                                """, to.name(), reason, deciderId, approval.id, from.name()) > 0;
    }

    /** From its present guardrail to the next of these, or with none to whoever decides after them. Returns whether it still waited there. */
    boolean passOn(Approval approval, List<UUID> guardrailIds) {
        getSession().detach(approval);
        return sql.update(
                        "update approval set guardrail_id = ?3, later_guardrail_ids = cast(?4 as json) where id = ?1 and guardrail_id = ?2 and status = 'PENDING'",
                        approval.id,
                        approval.guardrailId,
                        guardrailIds.stream().findFirst().orElse(null),
                        Json.text(guardrailIds.stream().skip(1).toList()))
                > 0;
    }

    /** Clients' calls that have been approved. A run makes its own. */
    List<Approval> claimApproved() {
        return sql.list(UUID.class, """
                        update approval set claimed_until = ?1 where id in (
                            select id from approval where status = 'APPROVED' and run_id is null and server_id is not null and expires_at > now()
                            and (claimed_until is null or claimed_until < now()) limit ?2 for update skip locked)
                        returning id
                        """, Instant.now().plus(CLAIM), CLAIMED_AT_ONCE).stream()
                .flatMap(id -> findByIdOptional(id).stream())
                .toList();
    }

    List<UUID> findAccountsWithOpenCalls(UUID organizationId) {
        return sql.list(
                UUID.class,
                "select distinct account_id from approval where organization_id = ?1 and status in ('PENDING', 'APPROVED')",
                organizationId);
    }

    void cancelAll(UUID accountId, String reason) {
        cancel("true", accountId, reason);
    }

    /** Those that would use the account's credential. */
    void cancelShared(UUID accountId, String reason) {
        cancel("not own", accountId, reason);
    }

    /** Those that would use this member's own credential. */
    void cancelOwn(UUID accountId, UUID requesterId, String reason) {
        cancel("own and requested_by = ?3", accountId, reason, requesterId);
    }

    private void cancel(String condition, Object... values) {
        sql.update("""
                        update approval set status = 'CANCELLED', reason = ?2, arguments = case when keeps_arguments then arguments end
                        where account_id = ?1 and status in ('PENDING', 'APPROVED') and %s
                        """.formatted(condition), values);
    }

    /** Stores the status of those that have expired or lost their attempt, and returns their number. */
    int settleLapsed() {
        return sql.update("""
                            update approval a set status = n.present_status, arguments = case when a.keeps_arguments then a.arguments end
                            from approval_now n where n.id = a.id and a.status in ('PENDING', 'APPROVED') and n.present_status <> n.status
                            """);
    }

    int deleteSomeSettled(Instant expiredBefore) {
        return sql.update(
                "delete from approval where id in (select id from approval where expires_at < ?1 and status not in ('PENDING', 'APPROVED') limit 1000)",
                expiredBefore);
    }

    Optional<Unmasked> lockNextUnmasked() {
        return sql.find(
                Unmasked.class,
                "select id, arguments from approval where not masked and status not in ('PENDING', 'APPROVED') limit 1 for update skip locked");
    }

    void storeMasked(UUID id, @Nullable String arguments) {
        sql.update("update approval set masked = true, arguments = ?2 where id = ?1", id, arguments);
    }
}
