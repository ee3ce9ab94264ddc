package qbash.registry.execution.conversation;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.model.AgentMessages;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.storage.Sql;

/** The notes that one agent keeps about one person are few, so they are searched without an index. */
@Singleton
class NoteRepository {
    record Owner(UUID taskId, UUID personId) {}

    private final Sql sql;

    NoteRepository(Sql sql) {
        this.sql = sql;
    }

    long count(Owner owner) {
        return sql.find(
                        Long.class,
                        "select count(*) from agent_note where task_id = ?1 and person_id = ?2",
                        owner.taskId(),
                        owner.personId())
                .orElseThrow();
    }

    /** The same text is kept once, so that a repeated call adds nothing. */
    AgentMessages.Note add(Owner owner, String text) {
        return sql.find(AgentMessages.Note.class, """
        insert into agent_note (id, task_id, person_id, text) values (cast(md5(concat(?1, ?2, ?3)) as uuid), ?1, ?2, ?3)
        on conflict (id) do update set created_at = now() returning id, text, created_at
        """, owner.taskId(), owner.personId(), text)
                .orElseThrow();
    }

    List<AgentMessages.Note> findLatest(Owner owner, Optional<ConversationRepository.Position> after, int limit) {
        WhereClause where = new WhereClause().and("task_id = ?", owner.taskId()).and("person_id = ?", owner.personId());
        after.ifPresent(last -> where.before("created_at, id", last.time(), last.id()));
        return where.list(
                sql,
                AgentMessages.Note.class,
                "select id, text, created_at from agent_note where %s order by created_at desc, id desc limit "
                        + limit);
    }

    /** Those with any of the words, the best first. */
    List<AgentMessages.Note> search(Owner owner, String words, int limit) {
        return sql.list(AgentMessages.Note.class, """
        select id, text, created_at
        from agent_note, cast(replace(cast(plainto_tsquery('english', ?3) as text), ' & ', ' | ') as tsquery) as wanted
        where task_id = ?1 and person_id = ?2 and (to_tsvector('english', text) @@ wanted or strpos(lower(text), lower(?3)) > 0)
        order by ts_rank(to_tsvector('english', text), wanted) desc, created_at desc limit ?4
        """, owner.taskId(), owner.personId(), words, limit);
    }

    boolean delete(Owner owner, UUID id) {
        return sql.update(
                        "delete from agent_note where task_id = ?1 and person_id = ?2 and id = ?3",
                        owner.taskId(),
                        owner.personId(),
                        id)
                > 0;
    }

    void deleteAll(Owner owner) {
        sql.update("delete from agent_note where task_id = ?1 and person_id = ?2", owner.taskId(), owner.personId());
    }
}
