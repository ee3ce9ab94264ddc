package qbash.common.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.LongSupplier;
import qbash.common.internal.Blocking;
import qbash.common.tracing.CurrentSpan;

/**
 * A cache that needs no invalidation. An entry is trusted for 250 ms from the start of its read, and whoever changes
 * what it holds calls {@link #outlast} before acknowledging. So every call after that sees the change, on any replica.
 */
public final class FreshCache<K, V> {
    public static final Duration TRUST = Duration.ofMillis(250);

    private final Function<K, Future<V>> read;
    private final Cache<K, Future<V>> entries;

    public FreshCache(Function<K, Future<V>> read) {
        this(read, System::nanoTime);
    }

    FreshCache(Function<K, Future<V>> read, LongSupplier nanoTime) {
        this.read = read;
        this.entries = Caffeine.newBuilder()
                .ticker(nanoTime::getAsLong)
                .expireAfterWrite(TRUST)
                .executor(Runnable::run)
                .build();
    }

    /** Call after the commit. Returns once no cache can still hold what was there before. */
    public static void outlast() {
        Blocking.sleep(TRUST);
    }

    public Future<V> get(K key) {
        // The entry goes in before the read starts, so its age is never understated.
        Promise<V> promise = Promise.promise();
        Future<V> present = entries.asMap().putIfAbsent(key, promise.future());
        if (present != null) {
            return CurrentSpan.rejoin(present);
        }
        Future.succeededFuture(key).compose(read).onComplete(promise);
        return CurrentSpan.rejoin(promise.future());
    }
}
