package qbash.gateway.pipeline;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.model.Question;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.RunMode;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.run.OutputRange;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunResults;
import qbash.contracts.run.RunView;
import qbash.gateway.GatewaySettings;
import qbash.gateway.call.Outcome;

/** Presents an outcome as a tool result. */
@Singleton
public class OutcomePresenter {
    public static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

    record Pending(
            Enum<?> status,
            UUID executionId,
            long elapsedSeconds,
            long logLines,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String latestLogLine,

            @Nullable Question question,
            @Nullable UUID approvalId,
            long pollIntervalSeconds,
            String next) {}

    private final int window;

    OutcomePresenter(GatewaySettings settings) {
        this.window = settings.outputWindow();
    }

    public JsonNode present(Outcome outcome) {
        return switch (outcome) {
            case Outcome.Result(JsonNode result) -> result;
            case Outcome.Failure(QbashException reason) -> ToolResults.error(reason.getMessage());
            case Outcome.Unanswered _ -> ToolResults.error("The question has not been answered yet.");
            case Outcome.Streamed _, Outcome.Buffered _ -> ToolResults.text();
            case Outcome.Blocked _ -> ToolResults.error("This is a preview, so the write was not made.");
            case Outcome.Run(RunView run, int offset, boolean _) -> present(run, offset);
            case Outcome.Rejected(JsonNode error) -> ToolResults.error("The upstream answered with an error: " + error);
            case Outcome.Deferred(CallExecution execution, boolean _) ->
                execution.answer() == null ? pending(execution) : present(Outcome.of(execution));
        };
    }

    /** A run's latest log line, or its status if it has logged nothing. */
    public static String latestWord(RunView run) {
        RunView.Progress progress = requireNonNullElse(run.progress(), RunView.Progress.NONE);
        return request(run)
                .or(() -> Optional.ofNullable(progress.latestLogLine()))
                .orElseGet(
                        () -> "The run's status is " + Json.tree(run.status()).asText() + ".");
    }

    /** A snippet's held call may be for someone other than its caller to decide. */
    private static Optional<String> request(RunView run) {
        RunView.Progress progress = requireNonNullElse(run.progress(), RunView.Progress.NONE);
        return run.mode() == RunMode.CODE && progress.question() == null && progress.approvalId() != null
                ? Optional.of("The code waits at a call that a person has to approve in qbash. Do not run it again.")
                : progress.request();
    }

    private JsonNode present(RunView run, int offset) {
        if (run.withheld() != null) {
            return ToolResults.error(run.withheld());
        }
        if (run.error() != null) {
            return ToolResults.error("%s\nThe run's execution_id is %s; get_task_logs has its log."
                    .formatted(describe(run.error(), run.mode()), run.executionId()));
        }
        if (run.status().isFinal()) {
            return RunResults.output(run, new OutputRange(offset, window), BuiltInOperations.CHECK_TASK_STATUS.name());
        }
        RunView.Progress progress = requireNonNullElse(run.progress(), RunView.Progress.NONE);
        return ToolResults.json(
                new Pending(
                        run.status(),
                        run.executionId(),
                        secondsSince(run.createdAt()),
                        progress.logLines(),
                        progress.latestLogLine(),
                        progress.question(),
                        progress.approvalId(),
                        POLL_INTERVAL.toSeconds(),
                        request(run).orElse("The task is still going.")
                                + " For its output, pass this execution_id to check_task_status; for its log, to get_task_logs."));
    }

    /** A snippet is its caller's own code. The message's advice is for a task's author, so the traceback takes its place. */
    private static String describe(RunError error, RunMode mode) {
        if (mode != RunMode.CODE || error.code() != ErrorCode.TASK_FAILED || error.traceback() == null) {
            return error.message();
        }
        return "The code failed%s. Calls that it had made by then are not undone.\n%s"
                .formatted(
                        error.line() == null ? "" : " at line " + error.line(),
                        error.traceback().stripTrailing());
    }

    private static JsonNode pending(CallExecution call) {
        return ToolResults.json(new Pending(
                call.status(),
                call.id(),
                secondsSince(call.createdAt()),
                0,
                null,
                null,
                null,
                POLL_INTERVAL.toSeconds(),
                latestWord(call)
                        + " For its result, pass this execution_id to check_task_status. Do not make the call again."));
    }

    public static String latestWord(CallExecution call) {
        return call.status() == CallExecution.Status.AWAITING_APPROVAL
                ? "The call has not been made yet: a person has to approve it in qbash first."
                : "The call is still going.";
    }

    private static long secondsSince(Instant start) {
        return Math.max(0, Duration.between(start, Instant.now()).toSeconds());
    }
}
