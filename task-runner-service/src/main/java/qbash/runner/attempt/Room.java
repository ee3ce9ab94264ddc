package qbash.runner.attempt;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Counts the runs on this runner. One that waits for a person gives up its slot, and goes on without waiting for another. */
public final class Room {
    private final int slots;
    private final int maxWaiting;
    private int present;
    private int waiting;

    public Room(int slots, int maxWaiting) {
        this.slots = slots;
        this.maxWaiting = maxWaiting;
    }

    public synchronized Optional<Slot> take() {
        if (used() >= slots) {
            return Optional.empty();
        }
        present++;
        return Optional.of(new Slot(this));
    }

    /** It can pass the number of slots, when waiting runs go on. */
    public synchronized int used() {
        return present - Math.min(waiting, maxWaiting);
    }

    public synchronized int waiting() {
        return waiting;
    }

    synchronized void count(int arrivals, int waiters) {
        present += arrivals;
        waiting += waiters;
        notifyAll();
    }

    public synchronized boolean awaitEmpty(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (present > 0 && System.nanoTime() < deadline) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return present == 0;
    }
}
