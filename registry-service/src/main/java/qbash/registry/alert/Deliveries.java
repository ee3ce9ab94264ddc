package qbash.registry.alert;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.hibernate.Session;
import qbash.common.credential.TriggerMessages;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;
import qbash.common.internal.Workers;
import qbash.common.json.Json;
import qbash.common.json.JsonText;
import qbash.registry.backend.TokenServiceClient;
import qbash.registry.run.RunStarts;
import qbash.registry.task.FailureRoute;

/** Takes notices to their webhooks and tasks. One that fails is tried again for a quarter of an hour. */
@Singleton
class Deliveries {
    private static final int MAX_ATTEMPTS = 6;
    private static final int AT_ONCE = 50;

    record Pending(UUID id, UUID organizationId, String route, String notice, int attempts) {}

    private final Session session;
    private final TokenServiceClient tokenService;
    private final RunStarts starts;
    private final Inbox inbox;
    private final Workers workers = new Workers(AT_ONCE);

    Deliveries(Session session, TokenServiceClient tokenService, RunStarts starts, Inbox inbox) {
        this.session = session;
        this.tokenService = tokenService;
        this.starts = starts;
        this.inbox = inbox;
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        workers.fill(
                "An alert was not delivered.",
                room -> QuarkusTransaction.requiringNew().call(() -> take(room)),
                this::deliver);
    }

    /** Organizations take turns. Taking one already sets the time of its next attempt, in case this replica dies. */
    private List<Pending> take(int limit) {
        return session.createNativeQuery("""
                        update alert set attempts = attempts + 1, due_at = now() + interval '30 seconds' * power(2, attempts)
                        where id in (
                            select due.id from organization o, lateral (
                                select id, due_at from alert where organization_id = o.id and due_at <= now() order by due_at limit ?1 for update skip locked) due
                            order by row_number() over (partition by o.id order by due.due_at), due.due_at limit ?1)
                        returning id, organization_id, cast(route as text), cast(notice as text), attempts
                        """, Pending.class)
                .setParameter(1, limit)
                .list();
    }

    private void deliver(Pending alert) {
        FailureRoute route = new JsonText(alert.route()).read(FailureRoute.class);
        Notice notice = new JsonText(alert.notice()).read(Notice.class);
        try {
            send(alert, route, notice);
            QuarkusTransaction.requiringNew().run(() -> delete(alert));
        } catch (RuntimeException failure) {
            QbashException reason = QbashException.from(failure);
            if (alert.attempts() >= MAX_ATTEMPTS || reason.code().category() == ErrorCode.Category.USER) {
                QuarkusTransaction.requiringNew().run(() -> {
                    inbox.add(
                            alert.organizationId(),
                            List.of(route.setterId()),
                            notice.subjectId(),
                            notice.undelivered(reason.getMessage()));
                    delete(alert);
                });
            }
        }
    }

    private void send(Pending alert, FailureRoute route, Notice notice) {
        JsonNode body = route.format() == FailureRoute.Format.SLACK
                ? notice.forSlack()
                : Json.object(notice).without("depth");
        if (route.taskId() != null) {
            starts.tellOfFailure(
                    alert.id(),
                    new Caller(alert.organizationId(), route.setterId()),
                    route.taskId(),
                    body,
                    notice.depth());
        } else {
            tokenService.deliver(new TriggerMessages.Alert(
                    alert.organizationId(),
                    route.secretId() == null ? route.webhook() : null,
                    route.secretId(),
                    body,
                    notice.depth()));
        }
    }

    private void delete(Pending alert) {
        session.createNativeMutationQuery("delete from alert where id = ?1")
                .setParameter(1, alert.id())
                .executeUpdate();
    }
}
