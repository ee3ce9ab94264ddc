package qbash.registry.run;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;

/** Bounds an organization's queue. Each replica counts once a second and adds its own since, so several can overshoot a little. */
@Singleton
class QueueLimit {
    private final RunRepository runs;
    private final int limit;
    private final Cache<UUID, AtomicLong> counts =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(1)).build();

    QueueLimit(RunRepository runs, RunSettings settings) {
        this.runs = runs;
        this.limit = settings.maxQueued();
    }

    void takePlace(UUID organizationId) {
        AtomicLong count = counts.getIfPresent(organizationId);
        if (count == null) {
            count = new AtomicLong(runs.queued(organizationId));
            counts.put(organizationId, count);
        }
        if (count.incrementAndGet() > limit) {
            throw new QbashException(
                    ErrorCode.QUEUE_FULL,
                    "The organization is at its limit of %d queued runs. Try again shortly.".formatted(limit));
        }
    }
}
