package qbash.gateway.call;

import io.vertx.core.MultiMap;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.RunTrigger;
import qbash.contracts.text.StoredText;

/**
 * What a caller may say about a call, besides its tool and arguments.
 *
 * @param depth as in {@link CallContext}, and so is {@code idempotencyKey}
 * @param mode of the run, if the tool is a task
 * @param forModel whether a model reads the result, which then has to fit its client
 */
public record CallOptions(
        int depth,
        @Nullable String idempotencyKey,
        RunMode mode,
        @Nullable RunTrigger trigger,
        boolean forModel) {
    public static final CallOptions NONE = new CallOptions(0, null, RunMode.LIVE, null, false);

    private static final int MAX_KEY_LENGTH = 255;

    /** Every route over HTTP reads the same two headers. */
    public static CallOptions of(MultiMap headers) {
        return of(headers, headers.get("Idempotency-Key"));
    }

    public static CallOptions of(MultiMap headers, @Nullable String key) {
        if (key != null && (key.isEmpty() || key.length() > MAX_KEY_LENGTH || !StoredText.isStorable(key))) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST,
                    "An idempotency key or an event's id has 1 to %d characters.".formatted(MAX_KEY_LENGTH));
        }
        return new CallOptions(
                CallContext.depthIn(headers.get(CallContext.DEPTH_HEADER)), key, RunMode.LIVE, null, false);
    }

    /** The calls of a batch share their headers, and each needs a key of its own. */
    public CallOptions atPosition(int position) {
        return idempotencyKey == null || position == 0
                ? this
                : new CallOptions(depth, idempotencyKey + "\n" + position, mode, trigger, forModel);
    }

    public CallOptions in(RunMode other) {
        return new CallOptions(depth, idempotencyKey, other, trigger, forModel);
    }

    public CallOptions from(RunTrigger origin) {
        return new CallOptions(depth, idempotencyKey, mode, origin, forModel);
    }

    public CallOptions readByModel() {
        return new CallOptions(depth, idempotencyKey, mode, trigger, true);
    }
}
