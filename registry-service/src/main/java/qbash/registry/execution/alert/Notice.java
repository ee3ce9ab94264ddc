package qbash.registry.execution.alert;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.run.DataLogging;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunStatus;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.Trigger;
import qbash.registry.execution.run.Run;

/**
 * Word that something needs a person. It is what a webhook gets, and what a task's inputs are filled from.
 *
 * @param depth how many runs led to it
 * @param count of a summary, how many it stands for. The rest of it is from the latest
 */
record Notice(
        UUID id,
        Kind kind,
        @Nullable UUID taskId,
        @Nullable String task,
        @Nullable UUID accountId,
        @Nullable String account,
        @Nullable UUID approvalId,
        @Nullable UUID executionId,
        @Nullable RunStatus status,
        @Nullable String trigger,
        String message,
        Instant at,
        int depth,
        @Nullable Integer count) {

    enum Kind {
        RUN_FAILED,
        SCHEDULE_MISSED,
        /** A change to a document started no run. */
        CHANGE_MISSED,
        NEEDS_RECONNECTION,
        APPROVAL_WAITING,
        /** Only in the inbox. */
        QUESTION_WAITING,
        /** Only in the inbox: what an upstream has added or changed waits for an editor. */
        TOOLS_CHANGED,
        /** Only in the inbox: a notice did not reach its webhook or task. */
        ALERT_FAILED
    }

    /** The error's own text goes along only where the task keeps values and its editors may see them. */
    static Notice ofFailure(Task task, Run run) {
        RunError error = run.error().orElseThrow();
        boolean open =
                run.policy().dataLogging() == DataLogging.FULL && !run.policy().personal();
        String reason = open
                ? error.message()
                : "Its error code is %s.".formatted(Json.tree(error.code()).asText());
        String message = "A run of '%s' %s. %s"
                .formatted(task.name(), run.status() == RunStatus.TIMEOUT ? "timed out" : "failed", reason);
        return new Notice(
                UUID.randomUUID(),
                Kind.RUN_FAILED,
                task.id(),
                task.name(),
                null,
                null,
                null,
                run.id(),
                run.status(),
                run.origin().triggerName(),
                message,
                Instant.now(),
                run.origin().depth() + 1,
                null);
    }

    static Notice ofTrigger(Kind kind, Task task, Trigger trigger, String message) {
        return new Notice(
                UUID.randomUUID(),
                kind,
                task.id(),
                task.name(),
                null,
                null,
                null,
                null,
                null,
                trigger.name(),
                message,
                Instant.now(),
                0,
                null);
    }

    static Notice ofQuestion(Task task, Run run) {
        String message = "Your run of '%s' has a question for you.".formatted(task.name());
        return new Notice(
                UUID.randomUUID(),
                Kind.QUESTION_WAITING,
                task.id(),
                task.name(),
                null,
                null,
                null,
                run.id(),
                null,
                null,
                message,
                Instant.now(),
                0,
                null);
    }

    static Notice ofAccount(Kind kind, Resource account, @Nullable UUID approvalId, @Nullable Run run, String message) {
        return new Notice(
                UUID.randomUUID(),
                kind,
                null,
                null,
                account.id(),
                account.name(),
                approvalId,
                run == null ? null : run.id(),
                null,
                null,
                message,
                Instant.now(),
                run == null ? 0 : run.origin().depth() + 1,
                null);
    }

    /** The task or the account that it is about. */
    UUID subjectId() {
        return requireNonNullElse(taskId, accountId);
    }

    Notice undelivered(String reason) {
        String text = "An alert about '%s' was not delivered. %s".formatted(requireNonNullElse(task, account), reason);
        return new Notice(
                id,
                Kind.ALERT_FAILED,
                taskId,
                task,
                accountId,
                account,
                approvalId,
                executionId,
                status,
                trigger,
                text,
                Instant.now(),
                depth,
                count);
    }

    Notice summarizing(int times) {
        String text = "This has happened %d more %s since the last alert. The latest: %s"
                .formatted(times, times == 1 ? "time" : "times", message);
        return new Notice(
                id,
                kind,
                taskId,
                task,
                accountId,
                account,
                approvalId,
                executionId,
                status,
                trigger,
                text,
                at,
                depth,
                times);
    }

    /** Slack reads these three characters as markup, and a mention begins with one. */
    JsonNode forSlack() {
        String text = executionId == null ? message : message + "\nExecution id: " + executionId;
        return Json.object()
                .put("text", text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
                .put("mrkdwn", false);
    }
}
