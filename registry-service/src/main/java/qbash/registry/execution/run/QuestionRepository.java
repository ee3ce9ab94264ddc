package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Question;
import qbash.contracts.operation.Attempt;
import qbash.contracts.service.Caller;
import qbash.registry.identity.organization.Member;
import qbash.runtime.storage.Sql;

/** The view {@code open_question} has those that are unanswered, unexpired, and of an attempt that is still going. */
@Singleton
class QuestionRepository implements PanacheRepositoryBase<QuestionRow, UUID> {
    private final Sql sql;

    QuestionRepository(Sql sql) {
        this.sql = sql;
    }

    Optional<QuestionRow> findAtStep(Attempt attempt, int step) {
        return find("runId = ?1 and attempt = ?2 and step = ?3", attempt.runId(), attempt.number(), step)
                .singleResultOptional();
    }

    long countOpen(Caller starter) {
        return sql.find(
                        Long.class,
                        "select count(*) from open_question q join run r on r.id = q.run_id where r.organization_id = ?1 and r.started_by = ?2",
                        starter.organizationId(),
                        starter.personId())
                .orElseThrow();
    }

    boolean hasOpen(Member starter, UUID taskId) {
        return sql.find(
                        Integer.class,
                        "select 1 from open_question q join run r on r.id = q.root_id where r.task_id = ?1 and r.started_by = ?2 limit 1",
                        taskId,
                        starter.personId())
                .isPresent();
    }

    /** The oldest of its own, or if it is no child, of its tree. */
    Optional<Question> findOpen(Run run) {
        return sql.find(
                        String.class,
                        "select question from open_question where root_id = ?1 and ?2 in (root_id, run_id) order by expires_at limit 1",
                        run.rootId(),
                        run.id())
                .map(json -> new JsonText(json).read(Question.class));
    }

    /** Of two answers, one wins. Gives the root of the run, if the question was open and the member started that through this server. */
    Optional<UUID> answer(UUID id, Member starter, @Nullable UUID serverId, JsonNode value) {
        return sql.find(
                UUID.class,
                """
    update run_question set answer = ?1 where answer is null and id = (
        select q.id from open_question q join run r on r.id = q.root_id
        where q.id = ?2 and r.organization_id = ?3 and r.started_by = ?4
            and (?5 = '' or cast(r.server_id as text) = ?5))
    returning root_id
    """,
                Json.text(value),
                id,
                starter.organizationId(),
                starter.personId(),
                Objects.toString(serverId, ""));
    }

    void deleteByRun(UUID runId) {
        delete("runId", runId);
    }

    int deleteSomeExpired(Instant before) {
        return sql.update(
                "delete from run_question where id in (select id from run_question where expires_at < ?1 limit 200)",
                before);
    }
}
