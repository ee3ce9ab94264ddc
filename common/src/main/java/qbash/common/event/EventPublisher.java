package qbash.common.event;

import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import qbash.common.internal.Service;
import qbash.common.json.Json;

/** Sends events that nothing waits for. While Kafka is away they queue up to a bound, and the rest are counted. */
public final class EventPublisher {
    private static final Logger LOG = Logger.getLogger(EventPublisher.class);
    private static final Duration WARNING_INTERVAL = Duration.ofSeconds(10);

    /** Hands one record to Kafka, and completes when Kafka has taken or refused it. */
    @FunctionalInterface
    public interface Sender {
        Uni<Void> send(String key, String value);
    }

    private final Service source;
    private final int capacity;
    private final Sender sender;
    private final Semaphore room;
    private long dropped;
    private long warnedAt = System.nanoTime() - WARNING_INTERVAL.toNanos();

    /** @param capacity how much may wait for Kafka, in characters */
    public EventPublisher(Service source, int capacity, Sender sender) {
        this.source = source;
        this.capacity = capacity;
        this.sender = sender;
        this.room = new Semaphore(capacity);
    }

    public void publish(UUID organizationId, Event data) {
        CloudEvent event = CloudEvent.of(source, organizationId, data);
        String value = Json.text(event);
        int size = value.length();
        if (!room.tryAcquire(size)) {
            countDropped();
            return;
        }
        sender.send(event.subject(), value).subscribe().with(_ -> room.release(size), failure -> {
            LOG.debug("Kafka did not take an event", failure);
            countDropped();
            room.release(size);
        });
    }

    public synchronized void countDropped() {
        dropped++;
        if (System.nanoTime() - warnedAt >= WARNING_INTERVAL.toNanos()) {
            warnedAt = System.nanoTime();
            LOG.warnf("Kafka is down or too far behind. Events dropped since the start: %d", dropped);
        }
    }

    public synchronized long dropped() {
        return dropped;
    }

    /** Gives what is still waiting a last chance to go out. */
    public void flush(Duration limit) throws InterruptedException {
        if (room.tryAcquire(capacity, limit.toMillis(), TimeUnit.MILLISECONDS)) {
            room.release(capacity);
        }
    }
}
