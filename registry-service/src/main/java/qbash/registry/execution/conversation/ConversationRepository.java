package qbash.registry.execution.conversation;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Ids;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

@Singleton
class ConversationRepository implements PanacheRepositoryBase<Conversation, UUID> {
    record Position(Instant time, UUID id) {}

    private final Sql sql;

    ConversationRepository(Sql sql) {
        this.sql = sql;
    }

    Conversation require(Caller owner, String id, LockModeType lock) {
        return Ids.parse(id)
                .flatMap(parsed -> findByIdOptional(parsed, lock))
                .filter(found -> found.owner().equals(owner))
                .orElseThrow(ConversationRepository::notFound);
    }

    static QbashException notFound() {
        return new QbashException(
                ErrorCode.NOT_FOUND,
                "You have no such conversation with this agent. Leave conversation_id out to begin one.");
    }

    List<Conversation> findLatest(Caller owner, UUID taskId, Paging paging) {
        WhereClause where = new WhereClause().and("taskId = ?", taskId).and("personId = ?", owner.personId());
        paging.after(Position.class).ifPresent(last -> where.before("updatedAt, id", last.time(), last.id()));
        return find(where.text() + " order by updatedAt desc, id desc", where.values())
                .page(0, paging.toRead())
                .list();
    }

    boolean existsFor(Caller owner, UUID taskId) {
        return find("taskId = ?1 and personId = ?2", taskId, owner.personId())
                .firstResultOptional()
                .isPresent();
    }

    int deleteSomeIdleSince(Instant time) {
        return sql.update(
                "delete from conversation where id in (select id from conversation where updated_at < ?1 limit 200 for update skip locked)",
                time);
    }
}
