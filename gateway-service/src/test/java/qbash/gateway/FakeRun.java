package qbash.gateway;

import java.time.Instant;
import java.util.List;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.RunCause;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunStatus;
import qbash.contracts.run.RunView;

/** A run that the gateway has started. It goes on until a test ends it. */
final class FakeRun {
    final RunMessages.Start start;

    volatile String latestLine;

    private final Instant createdAt = Instant.now();
    private RunStatus status = RunStatus.RUNNING;
    private JsonText output;
    private RunError error;

    FakeRun(RunMessages.Start start) {
        this.start = start;
    }

    String id() {
        return start.runId().toString();
    }

    synchronized void succeed(Object value) {
        output = JsonText.of(value);
        status = RunStatus.SUCCESS;
    }

    synchronized void fail(String message) {
        error = RunError.of(ErrorCode.TASK_FAILED, message);
        status = RunStatus.ERROR;
    }

    synchronized void stop() {
        error = RunError.of(ErrorCode.RUN_STOPPED, "The run was stopped.");
        status = RunStatus.STOPPED;
    }

    synchronized RunStatus status() {
        return status;
    }

    synchronized RunView view() {
        RunView.Origin origin = new RunView.Origin(
                RunCause.CALL,
                start.caller().personId(),
                start.context().tokenId(),
                start.context().serverId(),
                null,
                null,
                null,
                null);
        return new RunView(
                start.runId(),
                start.taskId(),
                1,
                start.mode(),
                origin,
                status,
                1,
                createdAt,
                createdAt,
                status.isFinal() ? Instant.now() : null,
                null,
                status.isFinal() ? null : new RunView.Progress(latestLine == null ? 0 : 1, latestLine, null, null),
                output,
                null,
                error,
                null,
                null,
                null,
                null,
                List.of());
    }
}
