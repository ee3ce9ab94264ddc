package qbash.gateway.ratelimit;

import io.quarkus.runtime.Startup;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import qbash.common.operation.Admission;
import qbash.common.operation.PackageKey;
import qbash.gateway.backend.Broadcasts;
import qbash.gateway.http.Refusal;

/**
 * Limits each person's calls to each server. A gateway decides alone, and tells the others what it let in ten times a
 * second. Without Redis, each has the whole limit to itself.
 */
@Singleton
@Startup
public class RateLimit {
    private static final Duration REPORT_INTERVAL = Duration.ofMillis(100);

    private final Buckets buckets;
    private final String limit;

    RateLimit(RateLimitSettings settings, Vertx vertx, Broadcasts broadcasts) {
        this.buckets = new Buckets(settings.perSecond(), settings.burst(), System::nanoTime);
        this.limit = "%s calls a second, with bursts of %d"
                .formatted(
                        BigDecimal.valueOf(settings.perSecond())
                                .stripTrailingZeros()
                                .toPlainString(),
                        settings.burst());
        broadcasts.onNotice(
                Broadcasts.Channel.CALL_COUNTS, Buckets.Count[].class, counts -> buckets.charge(List.of(counts)));
        vertx.setPeriodic(REPORT_INTERVAL.toMillis(), _ -> {
            List<Buckets.Count> counts = buckets.report();
            if (!counts.isEmpty()) {
                broadcasts.tell(Broadcasts.Channel.CALL_COUNTS, counts);
            }
        });
    }

    /** Counts a call, or refuses it. */
    public void count(Admission admission) {
        PackageKey target = admission.packageKey();
        if (admission.running() != null) {
            return;
        }
        // Tasks that are run through the API count together, as one more server. A trigger counts by itself.
        UUID server = target.kind() == PackageKey.Kind.TASK ? target.organizationId() : target.id();
        Duration delay = buckets.take(new Buckets.Key(admission.caller().personId(), server));
        if (!delay.isZero()) {
            throw Refusal.tooMany("You are over the limit of %s.".formatted(limit), delay);
        }
    }
}
