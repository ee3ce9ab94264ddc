package qbash.registry.execution.alert;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import qbash.contracts.json.Json;
import qbash.runtime.storage.Sql;

/** The failures of a task that have come since its last alert. */
@Singleton
class AlertSummaryRepository {

    record Due(UUID taskId, boolean toTasks, int count, String notice) {}

    private final Sql sql;

    AlertSummaryRepository(Sql sql) {
        this.sql = sql;
    }

    /** Returns false if it is the first, which begins a period and is not counted. */
    boolean count(Notice notice, boolean toTasks, Instant dueAt) {
        return sql.find(Boolean.class, """
                insert into alert_summary as s values (?1, ?2, ?3, 0, cast(?4 as json), ?5)
                on conflict (task_id, kind, to_tasks) do update set count = s.count + 1, notice = excluded.notice
                returning count > 0
                """, notice.subjectId(), notice.kind().name(), toTasks, Json.text(notice), dueAt)
                .orElseThrow();
    }

    /** A period that had failures is followed by another. After a quiet one, the next failure is sent at once. */
    List<Due> takeDue(Instant nextDueAt) {
        sql.update("delete from alert_summary where due_at <= now() and count = 0");
        return sql.list(Due.class, """
                with due as (select * from alert_summary where due_at <= now() and count > 0 limit 200 for update skip locked)
                update alert_summary s set count = 0, due_at = ?1 from due
                where (s.task_id, s.kind, s.to_tasks) = (due.task_id, due.kind, due.to_tasks)
                returning due.task_id, due.to_tasks, due.count, cast(due.notice as text)
                """, nextDueAt);
    }
}
