package qbash.runner.attempt;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.run.RunGroup;

/** The place of one run and its children in the {@link SlotPool}. Its clock stands still while any of them waits for a person or sleeps. */
public final class Slot {
    private final SlotPool pool;
    private final List<RunGroup> excluded;
    private final AtomicInteger waits = new AtomicInteger();
    private volatile @Nullable RunGroup group;
    private volatile long inputBytes;
    private volatile boolean waited;
    private volatile Runnable whenIdle = () -> {};
    private long workedNanos;
    private long since = System.nanoTime();

    Slot(SlotPool pool, List<RunGroup> excluded) {
        this.pool = pool;
        this.excluded = excluded;
    }

    /** Those whose runs may not have it. */
    public List<RunGroup> excluded() {
        return excluded;
    }

    public void assign(RunGroup holder, long bytesOfInputs) {
        // So that the pool never sees a claim as under way and answered at once.
        synchronized (pool) {
            group = holder;
            inputBytes = bytesOfInputs;
        }
    }

    long inputBytes() {
        return inputBytes;
    }

    boolean isAssigned() {
        return group != null;
    }

    RunGroup group() {
        return requireNonNull(group);
    }

    /** Gives nothing if there is no room for the child yet. The children of the slot's own run have the depth 1. */
    <T> Optional<T> withChild(int depth, Supplier<Optional<T>> work) {
        if (!pool.admitChild(this, depth)) {
            return Optional.empty();
        }
        try {
            return work.get();
        } finally {
            pool.releaseChild(this, depth);
        }
    }

    /** Gives nothing if there is no place for the run to wait. */
    <T> Optional<T> whileWaiting(Supplier<T> wait) {
        if (!pool.admitWait(this)) {
            return Optional.empty();
        }
        change(1);
        try {
            return Optional.of(wait.get());
        } finally {
            change(-1);
        }
    }

    void whenIdle(Runnable action) {
        whenIdle = action;
    }

    /** Says that a wait goes on, and has no request under way just now. */
    void idle() {
        whenIdle.run();
    }

    boolean isWaiting() {
        return waits.get() > 0;
    }

    void leaveForWaiting() {
        waited = true;
    }

    boolean hasWaited() {
        return waited;
    }

    private synchronized void change(int by) {
        workedNanos = working().toNanos();
        since = System.nanoTime();
        waits.addAndGet(by);
    }

    synchronized Duration working() {
        return Duration.ofNanos(workedNanos + (isWaiting() ? 0 : System.nanoTime() - since));
    }

    public void close() {
        pool.release(this);
    }
}
