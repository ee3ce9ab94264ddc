package qbash.common.run;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.JsonText;

/**
 * A run as its caller sees it. It has {@code progress} until it ends, and then an output or an error.
 *
 * @param withheld why its values are not shown, if they are not
 */
public record RunView(
        UUID executionId,
        UUID taskId,
        int revision,
        RunMode mode,
        Origin origin,
        RunStatus status,
        int attempts,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable Instant nextAttemptAt,
        @Nullable Progress progress,
        @Nullable JsonText output,
        @Nullable RunError error,
        @Nullable String withheld,
        @Nullable Blocked blocked) {
    /** Also the answer for a run that exists and is someone else's. */
    public static QbashException notFound() {
        return new QbashException(ErrorCode.NOT_FOUND, "There is no run with this execution id that you can see here.");
    }

    public record Origin(
            Cause cause,
            UUID memberId,
            @Nullable UUID serverId,
            @Nullable UUID parentId,
            @Nullable UUID triggerId,
            @Nullable String trigger,
            @Nullable String eventId) {}

    public record Progress(long logLines, @Nullable String latestLogLine) {
        public static final Progress NONE = new Progress(0, null);
    }

    /** What a preview and its children would have written: how many writes, and the first of them. */
    public record Blocked(int count, List<BlockedWrite> writes) {}

    public record BlockedWrite(
            UUID executionId,
            int step,
            String name,
            @Nullable JsonText inputs,
            boolean cut) {}
}
