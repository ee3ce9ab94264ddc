package qbash.runner.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jboss.logging.Logger;
import qbash.common.event.CloudEvent;
import qbash.common.event.RunEvent;
import qbash.common.internal.Service;
import qbash.common.json.Json;

/** Publishes to {@code qbash.run.events} without ever holding up a run. */
@Singleton
public class RunEvents {
    private static final Logger LOG = Logger.getLogger(RunEvents.class);
    /** How much may wait for Kafka, in characters. */
    private static final int MAX_WAITING = 32 << 20;

    private final Emitter<String> kafka;
    private final Semaphore room = new Semaphore(MAX_WAITING);

    RunEvents(@Channel("run-events") @OnOverflow(OnOverflow.Strategy.UNBOUNDED_BUFFER) Emitter<String> kafka) {
        this.kafka = kafka;
    }

    public void publish(UUID organizationId, RunEvent data) {
        CloudEvent event = CloudEvent.of(Service.RUNNER, organizationId, data);
        String value = Json.text(event);
        if (!room.tryAcquire(value.length())) {
            LOG.warnf("Kafka is too far behind: dropped %s of run %s", event.type(), event.subject());
            return;
        }
        kafka.send(Message.of(value)
                .addMetadata(OutgoingKafkaRecordMetadata.builder()
                        .withKey(event.subject())
                        .withHeaders(new RecordHeaders().add("content-type", CloudEvent.MEDIA_TYPE.getBytes(UTF_8)))
                        .build())
                .withAck(() -> release(value))
                .withNack(failure -> {
                    LOG.warnf("Kafka did not take %s of run %s: %s", event.type(), event.subject(), failure);
                    return release(value);
                }));
    }

    private CompletionStage<Void> release(String value) {
        room.release(value.length());
        return CompletableFuture.completedFuture(null);
    }

    /** Gives what is still waiting a last chance to go out. */
    public void flush(Duration limit) throws InterruptedException {
        if (room.tryAcquire(MAX_WAITING, limit.toMillis(), TimeUnit.MILLISECONDS)) {
            room.release(MAX_WAITING);
        }
    }
}
