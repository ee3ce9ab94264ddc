package qbash.common.run;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.json.JsonText;

/** How an attempt ended. */
public record Ending(
        Kind kind, @Nullable JsonText output, @Nullable RunError error) {
    public static final Ending STOPPED = new Ending(Kind.STOPPED, null, null);
    public static final Ending LOST = new Ending(Kind.LOST, null, null);

    public enum Kind {
        SUCCESS,
        ERROR,
        TIMEOUT,
        STOPPED,
        /** Cut short through no fault of the task's. The registry decides whether it runs again. */
        LOST
    }

    public static Ending success(@Nullable JsonText output) {
        return new Ending(Kind.SUCCESS, output, null);
    }

    public static Ending error(RunError error) {
        return new Ending(Kind.ERROR, null, error);
    }

    public static Ending error(ErrorCode code, String message) {
        return error(RunError.of(code, message));
    }

    public static Ending timeout(Duration limit) {
        String message = "The task was ended at its time limit of %d s (timeout_seconds).".formatted(limit.toSeconds());
        return new Ending(Kind.TIMEOUT, null, RunError.of(ErrorCode.LIMIT_EXCEEDED, message));
    }
}
