package qbash.registry.execution.alert;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.RunCause;
import qbash.contracts.run.RunStatus;
import qbash.registry.catalog.account.ReconnectionNeeded;
import qbash.registry.catalog.account.ToolsHeldBack;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.task.FailureRoute;
import qbash.registry.catalog.task.OrganizationFailureRoutes;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskRepository;
import qbash.registry.catalog.task.TriggerIndex;
import qbash.registry.execution.run.QuestionAsked;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunEnded;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;

/** Makes sure that someone hears of what needs them, in the transaction that records it. */
@Singleton
@Transactional
public class AlertService {
    private final InboxRepository inbox;
    private final OrganizationFailureRoutes organizationRoutes;
    private final MemberRepository members;
    private final AlertRepository alerts;
    private final TaskRepository tasks;
    private final AlertSummaryRepository summaries;
    private final AlertSettings settings;

    AlertService(
            InboxRepository inbox,
            OrganizationFailureRoutes organizationRoutes,
            MemberRepository members,
            AlertRepository alerts,
            TaskRepository tasks,
            AlertSummaryRepository summaries,
            AlertSettings settings) {
        this.inbox = inbox;
        this.organizationRoutes = organizationRoutes;
        this.members = members;
        this.alerts = alerts;
        this.tasks = tasks;
        this.summaries = summaries;
        this.settings = settings;
    }

    /** A child's failure is for its parent to handle. */
    void runEnded(@Observes RunEnded event) {
        Run run = event.run();
        if (run.origin().parentId() == null && (run.status() == RunStatus.ERROR || run.status() == RunStatus.TIMEOUT)) {
            Task task = tasks.findById(run.taskId());
            UUID makerId = run.origin().triggerId() == null
                    ? task.ownerId()
                    : run.starter().personId();
            raise(task, makerId, Notice.ofFailure(task, run), run.origin().cause() != RunCause.FAILURE);
        }
    }

    public void missedSchedule(TriggerIndex.Entry schedule, String what) {
        String message = "The schedule '%s' of '%s' %s"
                .formatted(schedule.trigger().name(), schedule.task().name(), what);
        raise(
                schedule.task(),
                schedule.trigger().makerId(),
                Notice.ofTrigger(Notice.Kind.SCHEDULE_MISSED, schedule.task(), schedule.trigger(), message),
                true);
    }

    /** It starts no task, since the cause may be a loop that such a task would begin anew. */
    public void missedChange(TriggerIndex.Entry found, UUID memoryId, String reason) {
        String message = "The trigger '%s' of '%s' started no run for the document %s. %s"
                .formatted(found.trigger().name(), found.task().name(), memoryId, reason);
        raise(
                found.task(),
                found.trigger().makerId(),
                Notice.ofTrigger(Notice.Kind.CHANGE_MISSED, found.task(), found.trigger(), message),
                false);
    }

    void needsReconnection(@Observes ReconnectionNeeded event) {
        Resource account = event.account();
        String message = "The account '%s' needs reconnecting: its upstream no longer takes its credential."
                .formatted(account.name());
        raise(
                account,
                managersOf(account),
                List.of(),
                Notice.ofAccount(Notice.Kind.NEEDS_RECONNECTION, account, null, null, message),
                true);
    }

    /** It is for the managers of {@code asker}. With a {@code deciderId}, the call is that member's own affair. */
    public void awaitsApproval(
            Resource account,
            Resource asker,
            @Nullable UUID deciderId,
            UUID approvalId,
            String operation,
            @Nullable Run run,
            @Nullable Run root) {
        String message =
                "A call of %s on '%s' waits for approval. See it in the console's inbox, or with `qbash approval show %s`."
                        .formatted(operation, account.name(), approvalId);
        Notice notice = Notice.ofAccount(Notice.Kind.APPROVAL_WAITING, account, approvalId, run, message);
        if (deciderId != null) {
            inbox.add(account.organizationId(), List.of(deciderId), account.id(), notice);
        } else {
            List<FailureRoute> routes = run == null || !run.hasTask()
                    ? List.of()
                    : tasks.findById(run.taskId()).onFailure();
            raise(
                    account,
                    managersOf(asker),
                    routes,
                    notice,
                    root == null || root.origin().cause() != RunCause.FAILURE);
        }
    }

    void questionAsked(@Observes QuestionAsked event) {
        Run run = event.root();
        if (run.hasTask()) {
            Task task = tasks.findById(run.taskId());
            inbox.add(
                    task.organizationId(), List.of(run.starter().personId()), task.id(), Notice.ofQuestion(task, run));
        }
    }

    void toolsHeldBack(@Observes ToolsHeldBack event) {
        Resource account = event.account();
        Resource holder = requireNonNullElse(event.server(), account);
        String message = "'%s' has new or changed tools, which %s only once an editor accepts them: %s."
                .formatted(
                        account.name(),
                        event.server() == null
                                ? "its tasks' agents get"
                                : "the server '%s' serves".formatted(holder.key()),
                        String.join(", ", event.operations()));
        inbox.add(
                holder.organizationId(),
                List.of(holder.ownerId()),
                holder.id(),
                Notice.ofAccount(Notice.Kind.TOOLS_CHANGED, account, null, null, message));
    }

    /** Administrators manage everything, so they are told only of what they own or have been given, or of what nobody else manages. */
    private List<UUID> managersOf(Resource resource) {
        MemberDirectory directory = members.directoryOf(resource.organizationId());
        List<Member> all = directory.present().stream()
                .map(profile -> directory.member(profile.id()).orElseThrow())
                .toList();
        List<Member> own = all.stream()
                .filter(member ->
                        resource.allows(member.asPlainMember(), resource.kind().toDefine()))
                .toList();
        return (own.isEmpty() ? all.stream().filter(Member::isAdministrator) : own.stream())
                .map(Member::personId)
                .toList();
    }

    private void raise(Task task, UUID makerId, Notice notice, boolean toTasks) {
        inbox.add(task.organizationId(), List.of(task.ownerId(), makerId), task.id(), notice);
        List<FailureRoute> routes = destinations(task, task.onFailure(), toTasks);
        Duration period = settings.summaryPeriod();
        if (!routes.isEmpty()
                && (period.isZero()
                        || !summaries.count(notice, toTasks, Instant.now().plus(period)))) {
            send(task, routes, notice);
        }
    }

    /** To the routes as they are now. */
    void sendSummaries() {
        for (AlertSummaryRepository.Due due : summaries.takeDue(Instant.now().plus(settings.summaryPeriod()))) {
            Task task = tasks.findById(due.taskId());
            send(
                    task,
                    destinations(task, task.onFailure(), due.toTasks()),
                    new JsonText(due.notice()).read(Notice.class).summarizing(due.count()));
        }
    }

    private void raise(
            Resource subject, List<UUID> memberIds, List<FailureRoute> routes, Notice notice, boolean toTasks) {
        inbox.add(subject.organizationId(), memberIds, subject.id(), notice);
        send(subject, destinations(subject, routes, toTasks), notice);
    }

    /** A task that fails while it handles a failure starts no other, or two could keep each other going. */
    private List<FailureRoute> destinations(Resource subject, List<FailureRoute> own, boolean toTasks) {
        Set<Object> seen = new HashSet<>();
        return Stream.concat(own.stream(), organizationRoutes.of(subject.organizationId()).stream())
                .filter(route -> toTasks || route.taskId() == null)
                .filter(route -> seen.add(requireNonNullElse(route.taskId(), route.webhook() + " " + route.format())))
                .toList();
    }

    private void send(Resource subject, List<FailureRoute> routes, Notice notice) {
        routes.forEach(route -> alerts.persist(new AlertRow(subject.organizationId(), route, notice)));
    }
}
