package qbash.registry.run;

import jakarta.inject.Singleton;
import jakarta.persistence.Tuple;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import qbash.common.json.Json;
import qbash.common.json.JsonText;
import qbash.common.json.Results;
import qbash.common.run.Step;
import qbash.registry.api.Paging;

/** The steps of runs. */
@Singleton
@Transactional
class RunSteps {
    /** How much of each step a reader gets. */
    enum Detail {
        OUTLINE,
        ERRORS,
        VALUES
    }

    record View(
            int attempt,
            int number,
            @Nullable Integer parent,
            String name,
            Step.Status status,
            Instant startedAt,
            @Nullable Instant finishedAt,
            @Nullable JsonText inputs,
            @Nullable JsonText result,
            @Nullable String error,
            boolean cut,
            @Nullable UUID childId) {}

    private final Session session;

    RunSteps(Session session) {
        this.session = session;
    }

    /** They are the present attempt's. A step that has ended stays as it is, so a late or repeated report changes nothing. */
    void store(Run run, List<Step> steps) {
        if (steps.isEmpty()) {
            return;
        }
        session.createNativeMutationQuery("""
                        insert into run_step
                        select :run, :attempt, number, :organization, parent, name, upper(status), started_at, finished_at, inputs, result, error, cut, child_id
                        from json_populate_recordset(cast(null as run_step), cast(:steps as json))
                        on conflict (run_id, attempt, number) do update
                        set status = excluded.status, finished_at = excluded.finished_at, result = excluded.result, error = excluded.error,
                            cut = excluded.cut, child_id = excluded.child_id
                        where run_step.status = 'RUNNING'
                        """)
                .setParameter("run", run.id())
                .setParameter("attempt", run.attempt().number())
                .setParameter("organization", run.starter().organizationId())
                .setParameter("steps", Json.text(steps))
                .executeUpdate();
    }

    Results<View> read(Run run, int attempt, Step.@Nullable Status status, Detail detail, Paging paging) {
        boolean going = run.status().isLeased() && attempt == run.attempt().number();
        List<View> read = session.createNativeQuery("""
                        select * from (
                            select number, parent, name, case when status = 'RUNNING' and not :going then 'INTERRUPTED' else status end as status,
                                started_at, finished_at, case when :values then inputs end as inputs, case when :values then result end as result,
                                case when :errors then error end as error, cut, child_id
                            from run_step where run_id = :run and attempt = :attempt and number > :after) steps
                        where status = coalesce(cast(:status as text), status) order by number
                        """, Tuple.class)
                .setParameter("going", going)
                .setParameter("values", detail == Detail.VALUES)
                .setParameter("errors", detail != Detail.OUTLINE)
                .setParameter("run", run.id())
                .setParameter("attempt", attempt)
                .setParameter("after", paging.after(Integer.class).orElse(Integer.MIN_VALUE))
                .setParameter("status", status == null ? null : status.name())
                .setMaxResults(paging.toRead())
                .setTupleTransformer((row, _) -> new View(
                        attempt,
                        (Integer) row[0],
                        (Integer) row[1],
                        (String) row[2],
                        Step.Status.valueOf((String) row[3]),
                        (Instant) row[4],
                        (Instant) row[5],
                        json(row[6]),
                        json(row[7]),
                        (String) row[8],
                        (Boolean) row[9],
                        (UUID) row[10]))
                .list();
        return paging.page(read, View::number, step -> step);
    }

    private static @Nullable JsonText json(@Nullable Object column) {
        return column == null ? null : new JsonText((String) column);
    }
}
