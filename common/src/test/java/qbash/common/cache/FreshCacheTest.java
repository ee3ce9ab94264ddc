package qbash.common.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class FreshCacheTest {
    private final AtomicLong now = new AtomicLong();
    private final List<Promise<String>> reads = new ArrayList<>();
    private final FreshCache<String, String> cache = new FreshCache<>(
            _ -> {
                reads.add(Promise.promise());
                return reads.getLast().future();
            },
            now::get);

    @Test
    void trustRunsFromTheStartOfTheReadAndNotItsEnd() {
        Future<String> first = cache.get("key");
        now.set(FreshCache.TRUST.toNanos() - 1);
        reads.getFirst().complete("old");
        assertThat(cache.get("key").result()).isEqualTo("old");

        now.incrementAndGet();
        Future<String> second = cache.get("key");
        reads.getLast().complete("new");

        assertThat(List.of(first.result(), second.result())).containsExactly("old", "new");
    }

    @Test
    void callersShareAReadUntilItIsTooOldToJoin() {
        cache.get("key");
        cache.get("key");
        assertThat(reads).hasSize(1);

        now.set(FreshCache.TRUST.toNanos());
        cache.get("key");
        assertThat(reads).hasSize(2);
    }
}
