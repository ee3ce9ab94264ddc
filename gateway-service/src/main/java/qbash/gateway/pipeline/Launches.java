package qbash.gateway.pipeline;

import io.vertx.core.http.HttpServerRequest;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.run.Launch;
import qbash.common.run.RunMode;
import qbash.common.run.RunView;
import qbash.common.text.StoredText;

/** What the HTTP edges that start a task have in common. */
public final class Launches {
    private static final int MAX_KEY_LENGTH = 255;

    private Launches() {}

    public static Launch of(HttpServerRequest request, RunMode mode, @Nullable UUID triggerId) {
        return of(request, mode, triggerId, request.getHeader("Idempotency-Key"));
    }

    public static Launch of(HttpServerRequest request, RunMode mode, @Nullable UUID triggerId, @Nullable String key) {
        if (key != null && (key.isEmpty() || key.length() > MAX_KEY_LENGTH || !StoredText.isStorable(key))) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST,
                    "An idempotency key or an event's id has 1 to %d characters.".formatted(MAX_KEY_LENGTH));
        }
        return new Launch(mode, null, triggerId, key, Launch.depthIn(request.getHeader(Launch.DEPTH_HEADER)));
    }

    public static RunView runOf(Outcome outcome) {
        if (outcome instanceof Outcome.Failure(QbashException reason)) {
            throw reason;
        }
        return ((Outcome.Run) outcome).run();
    }
}
