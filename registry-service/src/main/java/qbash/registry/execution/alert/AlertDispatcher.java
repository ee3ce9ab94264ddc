package qbash.registry.execution.alert;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import qbash.contracts.credential.TriggerMessages;
import qbash.contracts.credential.WebhookApi;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.RunMode;
import qbash.contracts.packages.Admission;
import qbash.contracts.pipeline.PipelineApi;
import qbash.contracts.run.RunTrigger;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.FailureRoute;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskInput;
import qbash.registry.execution.packages.AdmissionService;
import qbash.runtime.concurrent.BestEffort;
import qbash.runtime.concurrent.WorkerPool;

/** Takes notices to their webhooks and tasks. One that fails is tried again for a quarter of an hour. */
@Singleton
class AlertDispatcher {
    private static final int MAX_ATTEMPTS = 6;
    private static final int AT_ONCE = 50;

    private final WebhookApi webhooks;
    private final AdmissionService admissions;
    private final ResourceRepository resources;
    private final PipelineApi pipeline;
    private final InboxRepository inbox;
    private final WorkerPool workers = new WorkerPool(AT_ONCE);
    private final AlertRepository alerts;
    private final AlertService service;

    AlertDispatcher(
            WebhookApi webhooks,
            AdmissionService admissions,
            ResourceRepository resources,
            InboxRepository inbox,
            PipelineApi pipeline,
            AlertRepository alerts,
            AlertService service) {
        this.webhooks = webhooks;
        this.admissions = admissions;
        this.resources = resources;
        this.pipeline = pipeline;
        this.inbox = inbox;
        this.alerts = alerts;
        this.service = service;
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        workers.fill("An alert was not delivered.", alerts::takeDue, this::deliver);
    }

    @Scheduled(
            every = "10s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void summarize() {
        BestEffort.attempt("Summaries of failures are still waiting.", service::sendSummaries);
    }

    private void deliver(AlertRepository.Pending alert) {
        FailureRoute route = new JsonText(alert.route()).read(FailureRoute.class);
        Notice notice = new JsonText(alert.notice()).read(Notice.class);
        try {
            send(alert, route, notice);
            QuarkusTransaction.requiringNew().run(() -> alerts.deleteById(alert.id()));
        } catch (RuntimeException failure) {
            QbashException reason = QbashException.from(failure);
            if (alert.attempts() >= MAX_ATTEMPTS || reason.code().category() == ErrorCode.Category.USER) {
                QuarkusTransaction.requiringNew().run(() -> {
                    inbox.add(
                            alert.organizationId(),
                            List.of(route.setterId()),
                            notice.subjectId(),
                            notice.undelivered(reason.getMessage()));
                    alerts.deleteById(alert.id());
                });
            }
        }
    }

    private void send(AlertRepository.Pending alert, FailureRoute route, Notice notice) {
        JsonNode body = route.format() == FailureRoute.Format.SLACK
                ? notice.forSlack()
                : Json.object(notice).without("depth");
        if (route.taskId() != null) {
            pipeline.callFromTrigger(
                    QuarkusTransaction.requiringNew().call(() -> callOfTask(alert, route, body, notice.depth())));
        } else {
            webhooks.deliver(new TriggerMessages.Alert(
                    alert.organizationId(),
                    route.secretId() == null ? route.webhook() : null,
                    route.secretId(),
                    body,
                    notice.depth()));
        }
    }

    /** The task gets those of the notice's fields that it declares as text. */
    private PipelineApi.TriggerCall callOfTask(
            AlertRepository.Pending alert, FailureRoute route, JsonNode notice, int depth) {
        UUID taskId = requireNonNull(route.taskId());
        Admission admission = admissions.toTask(new Admission.ToTask(
                new Caller(alert.organizationId(), route.setterId()), taskId.toString(), RunMode.LIVE, null));
        List<String> declared = ((Task) resources.findById(taskId))
                .revision().definition().inputs().stream()
                        .filter(input -> input.type() == TaskInput.Type.TEXT)
                        .map(TaskInput::name)
                        .toList();
        return new PipelineApi.TriggerCall(
                admission,
                RunTrigger.FAILURE,
                alert.id().toString(),
                depth,
                notice.<ObjectNode>deepCopy().retain(declared).removeIf(JsonNode::isNumber));
    }
}
