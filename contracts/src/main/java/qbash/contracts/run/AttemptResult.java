package qbash.contracts.run;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.text.Sizes;

/** How an attempt ended. */
public record AttemptResult(
        Kind kind,
        @Nullable JsonText output,
        @Nullable RunError error,
        @Nullable StateChanges state) {
    /** What a successful attempt did to {@code qbash.state}. {@code changed} is an object. */
    public record StateChanges(JsonText changed, List<String> removed) {
        /** Of a task's whole state, as JSON. */
        public static final int MAX_BYTES = 1 << 20;

        public static QbashException tooLarge() {
            return new QbashException(
                    ErrorCode.TOO_LARGE,
                    "The task's state is over the limit of %s.".formatted(Sizes.describe(MAX_BYTES)));
        }
    }

    public static final AttemptResult STOPPED = new AttemptResult(Kind.STOPPED, null, null);
    public static final AttemptResult LOST = new AttemptResult(Kind.LOST, null, null);
    public static final AttemptResult SUSPENDED = new AttemptResult(Kind.SUSPENDED, null, null);

    public enum Kind {
        SUCCESS,
        ERROR,
        TIMEOUT,
        STOPPED,
        /** Cut short through no fault of the task's. The registry decides whether it runs again. */
        LOST,
        /** Ended while it waited, so that a later attempt can go on from there. */
        SUSPENDED
    }

    public AttemptResult(Kind kind, @Nullable JsonText output, @Nullable RunError error) {
        this(kind, output, error, null);
    }

    public AttemptResult with(RunError other) {
        return new AttemptResult(kind, output, other, state);
    }

    public static AttemptResult success(@Nullable JsonText output) {
        return new AttemptResult(Kind.SUCCESS, output, null);
    }

    public static AttemptResult error(RunError error) {
        return new AttemptResult(Kind.ERROR, null, error);
    }

    public static AttemptResult error(ErrorCode code, String message) {
        return error(RunError.of(code, message));
    }

    public static AttemptResult timeout(Duration limit) {
        String message = "The task was ended at its time limit of %d s (timeout_seconds).".formatted(limit.toSeconds());
        return new AttemptResult(Kind.TIMEOUT, null, RunError.of(ErrorCode.LIMIT_EXCEEDED, message));
    }
}
