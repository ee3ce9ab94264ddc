package qbash.registry.execution.conversation;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

@Singleton
class TurnRepository implements PanacheRepositoryBase<Turn, UUID> {
    private static final int MAX_FILES = 200;

    private final Sql sql;

    TurnRepository(Sql sql) {
        this.sql = sql;
    }

    Optional<Turn> findUnfinished(UUID conversationId) {
        return find("conversationId = ?1 and status is null", conversationId).firstResultOptional();
    }

    List<Turn> findLatest(UUID conversationId, Paging paging) {
        WhereClause where = new WhereClause().and("conversationId = ?", conversationId);
        paging.after(ConversationRepository.Position.class)
                .ifPresent(last -> where.before("createdAt, runId", last.time(), last.id()));
        return find(where.text() + " order by createdAt desc, runId desc", where.values())
                .page(0, paging.toRead())
                .list();
    }

    List<UUID> findLatestFiles(UUID conversationId) {
        return sql.list(UUID.class, """
        select cast(file ->> 'file_id' as uuid)
        from conversation_turn, jsonb_array_elements(cast(attachments as jsonb) || cast(files as jsonb)) as file
        where conversation_id = ?1 order by created_at desc limit ?2
        """, conversationId, MAX_FILES);
    }

    void storePartialReply(UUID runId, String text) {
        sql.update("update conversation_turn set reply = ?2 where run_id = ?1 and status is null", runId, text);
    }
}
