package qbash.common.internal;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;

/** Waiting, for code on virtual threads. */
public final class Blocking {
    private Blocking() {}

    public static <T> T await(Future<T> future) {
        try {
            return future.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw QbashException.from(requireNonNullElse(e.getCause(), e));
        }
    }

    public static void sleep(Duration duration) {
        try {
            Thread.sleep(duration);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QbashException(ErrorCode.REPLY_LOST, "The service is stopping. Try again shortly.");
        }
    }
}
