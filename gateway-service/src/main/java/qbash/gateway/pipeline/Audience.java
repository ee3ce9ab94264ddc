package qbash.gateway.pipeline;

import io.vertx.core.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Whoever is waiting for a call's answer.
 *
 * @param gone completes when they no longer are. That ends the wait, and never the work
 * @param progress takes a line about the work now and then, if they asked for that
 */
public record Audience(Future<Void> gone, @Nullable Consumer<String> progress) {
    public static final Audience NOBODY = new Audience(Future.succeededFuture(), null);
}
