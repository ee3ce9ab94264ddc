package qbash.registry.alert;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.Session;
import qbash.common.json.Json;
import qbash.common.run.Cause;
import qbash.common.run.RunStatus;
import qbash.registry.run.Run;
import qbash.registry.run.RunEnded;
import qbash.registry.task.Task;
import qbash.registry.task.TriggerIndex;

/** Makes sure that someone hears of a failure, in the transaction that records it. */
@Singleton
@Transactional
public class Alerts {
    private final Session session;
    private final Inbox inbox;
    private final OrganizationRoutes organizationRoutes;

    Alerts(Session session, Inbox inbox, OrganizationRoutes organizationRoutes) {
        this.session = session;
        this.inbox = inbox;
        this.organizationRoutes = organizationRoutes;
    }

    /** A child's failure is for its parent to handle. */
    void runEnded(@Observes RunEnded event) {
        Run run = event.run();
        if (run.origin().parentId() == null && (run.status() == RunStatus.ERROR || run.status() == RunStatus.TIMEOUT)) {
            Task task = session.find(Task.class, run.taskId());
            UUID makerId = run.origin().triggerId() == null
                    ? task.ownerId()
                    : run.starter().personId();
            raise(task, makerId, Notice.ofFailure(task, run), run.origin().cause() != Cause.FAILURE);
        }
    }

    public void missedSchedule(TriggerIndex.Found schedule, String what) {
        raise(
                schedule.task(),
                schedule.trigger().makerId(),
                Notice.ofMissedSchedule(schedule.task(), schedule.trigger(), what),
                true);
    }

    /** A task that fails while it handles a failure starts no other, or two could keep each other going. */
    private void raise(Task task, UUID makerId, Notice notice, boolean toTasks) {
        inbox.add(task.organizationId(), List.of(task.ownerId(), makerId), notice);
        Set<Object> destinations = new HashSet<>();
        Stream.concat(task.onFailure().stream(), organizationRoutes.of(task.organizationId()).stream())
                .filter(route -> toTasks || route.taskId() == null)
                .filter(route ->
                        destinations.add(requireNonNullElse(route.taskId(), route.webhook() + " " + route.format())))
                .forEach(route -> session.createNativeMutationQuery(
                                "insert into alert (id, organization_id, route, notice) values (gen_random_uuid(), ?1, cast(?2 as json), cast(?3 as json))")
                        .setParameter(1, task.organizationId())
                        .setParameter(2, Json.text(route))
                        .setParameter(3, Json.text(notice))
                        .executeUpdate());
    }
}
