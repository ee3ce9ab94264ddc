package qbash.common.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import qbash.common.internal.Chores;

/** Gauges that come from a database. One scrape reads it once, and while it is down they are NaN and not stale. */
public final class Readings<T> {
    private static final Duration FRESH = Duration.ofSeconds(1);

    private final MeterRegistry meters;
    private final Supplier<T> read;
    private @Nullable T latest;
    private long readAt = System.nanoTime() - FRESH.toNanos();

    public Readings(MeterRegistry meters, Supplier<T> read) {
        this.meters = meters;
        this.read = read;
    }

    public Readings<T> gauge(String name, String description, ToDoubleFunction<T> part) {
        Gauge.builder(name, () -> value(part)).description(description).register(meters);
        return this;
    }

    private synchronized double value(ToDoubleFunction<T> part) {
        if (System.nanoTime() - readAt >= FRESH.toNanos()) {
            latest = null;
            Chores.attempt("Some metrics were not read.", () -> latest = read.get());
            readAt = System.nanoTime();
        }
        return latest == null ? Double.NaN : part.applyAsDouble(latest);
    }
}
