package qbash.registry.execution.alert;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Results;
import qbash.contracts.text.StoredText;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.api.Reference;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

/** What each person has yet to hear of. */
@Singleton
class InboxRepository {
    private static final int MAX_MESSAGE_BYTES = 2_000;

    record Entry(
            UUID id,
            Notice.Kind kind,
            Reference subject,
            @Nullable UUID executionId,
            String message,
            int count,
            Instant firstAt,
            Instant lastAt,
            @Nullable Instant readAt) {}

    record Position(Instant lastAt, UUID id) {}

    record Unread(UUID id, String kind, UUID subjectId, int count) {}

    private record Row(
            UUID id,
            String kind,
            String subjectKind,
            String subjectName,
            UUID subjectId,
            @Nullable UUID executionId,
            String message,
            int count,
            Instant firstAt,
            Instant lastAt,
            @Nullable Instant readAt) {
        Entry entry() {
            return new Entry(
                    id,
                    Notice.Kind.valueOf(kind),
                    new Reference(subjectKind, subjectName, subjectId),
                    executionId,
                    message,
                    count,
                    firstAt,
                    lastAt,
                    readAt);
        }
    }

    private final Sql sql;

    InboxRepository(Sql sql) {
        this.sql = sql;
    }

    /** What is meant for a service account, or for someone who has left or is deactivated, goes to the administrators. */
    void add(UUID organizationId, List<UUID> memberIds, UUID subjectId, Notice notice) {
        sql.update(
                """
                        insert into inbox_entry as entry
                        select gen_random_uuid(), m.organization_id, m.person_id, ?3, r.id, cast(?5 as uuid), ?6, 1, now(), now()
                        from member m join resource r on r.id = ?4
                        where m.organization_id = ?1 and m.removed_at is null and m.deactivated_by is null and not m.service_account
                          and (m.person_id = any(?2) or (m.role = 'ADMINISTRATOR' and exists (
                              select from member absent where absent.organization_id = m.organization_id and absent.person_id = any(?2)
                              and (absent.service_account or absent.removed_at is not null or absent.deactivated_by is not null))))
                        order by m.person_id
                        on conflict (person_id, resource_id, kind) where read_at is null
                        do update set count = entry.count + 1, last_at = now(), message = excluded.message, execution_id = excluded.execution_id
                        """,
                organizationId,
                memberIds.toArray(UUID[]::new),
                notice.kind().name(),
                subjectId,
                notice.executionId(),
                StoredText.clean(notice.message(), MAX_MESSAGE_BYTES));
    }

    Results<Entry> list(Member member, boolean withRead, Paging paging) {
        WhereClause where = new WhereClause()
                .and("e.organization_id = ?", member.organizationId())
                .and("e.person_id = ?", member.personId())
                .and("(e.read_at is null or ?)", withRead);
        paging.after(Position.class)
                .ifPresent(position -> where.before("e.last_at, e.id", position.lastAt(), position.id()));
        List<Row> read = where.list(sql, Row.class, """
                        select e.id, e.kind, lower(r.kind), r.key, e.resource_id, e.execution_id, e.message, e.count, e.first_at, e.last_at, e.read_at
                        from inbox_entry e join resource r on r.id = e.resource_id and r.pruned_key is null
                        where %s order by e.last_at desc, e.id desc
                        """ + "limit " + paging.toRead());
        return paging.page(read, row -> new Position(row.lastAt(), row.id()), Row::entry);
    }

    List<Unread> listUnread(Member member) {
        return sql.list(
                Unread.class,
                "select id, kind, resource_id, count from inbox_entry where organization_id = ?1 and person_id = ?2 and read_at is null",
                member.organizationId(),
                member.personId());
    }

    boolean hasWaitingCalls(UUID resourceId) {
        return sql.find(
                        Integer.class,
                        "select 1 from approval_now where account_id = ?1 and status = 'PENDING' and present_status = 'PENDING' limit 1",
                        resourceId)
                .isPresent();
    }

    /** Unless it has happened again since the entry was listed. */
    void settle(Unread entry) {
        sql.update(
                "update inbox_entry set read_at = now() where id = ?1 and count = ?2 and read_at is null",
                entry.id(),
                entry.count());
    }

    /** Entries that were read a month ago go at the same time. */
    void markRead(Member member, List<UUID> ids) {
        sql.update("""
                        with old as (delete from inbox_entry where organization_id = ?1 and person_id = ?2 and read_at < now() - interval '30 days')
                        update inbox_entry set read_at = now() where organization_id = ?1 and person_id = ?2 and id = any(?3) and read_at is null
                        """, member.organizationId(), member.personId(), ids.toArray(UUID[]::new));
    }
}
