package qbash.common.run;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.JsonText;

/** A run as its caller sees it. It has {@code progress} until it ends, and then an output or an error. */
public record RunView(
        UUID executionId,
        UUID taskId,
        RunStatus status,
        int attempts,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Progress progress,
        @Nullable JsonText output,
        @Nullable RunError error) {

    /** Also the answer for a run that exists and is someone else's. */
    public static QbashException notFound() {
        return new QbashException(ErrorCode.NOT_FOUND, "There is no run with this execution id that you can see here.");
    }

    public record Progress(long logLines, @Nullable String latestLogLine) {
        public static final Progress NONE = new Progress(0, null);
    }
}
