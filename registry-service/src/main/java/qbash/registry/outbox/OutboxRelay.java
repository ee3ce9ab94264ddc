package qbash.registry.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.TransactionPhase;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.hibernate.Session;
import org.jboss.logging.Logger;
import qbash.common.error.QbashException;
import qbash.common.event.CloudEvent;

/** Sends each outbox row straight after its commit, and later sends whatever that missed. */
@Singleton
class OutboxRelay {
    private static final Logger LOG = Logger.getLogger(OutboxRelay.class);
    /** A younger row is taken to be on its way. */
    private static final Duration OVERDUE = Duration.ofSeconds(5);

    private static final int BATCH_SIZE = 1_000;
    /** While Kafka is down, the backlog belongs in the table and not in memory. */
    private static final int MAX_IN_FLIGHT = 2_000;

    private final Session session;
    private final Emitter<String> kafka;
    /** Rows that this replica has handed to Kafka and not yet deleted or given up on. */
    private final Set<UUID> inFlight = ConcurrentHashMap.newKeySet();

    private final BlockingQueue<UUID> sent = new LinkedBlockingQueue<>();

    OutboxRelay(
            Session session,
            @Channel("outbox") @OnOverflow(OnOverflow.Strategy.UNBOUNDED_BUFFER) Emitter<String> kafka) {
        this.session = session;
        this.kafka = kafka;
    }

    void send(@Observes(during = TransactionPhase.AFTER_SUCCESS) OutboxRow row) {
        if (inFlight.size() - sent.size() < MAX_IN_FLIGHT && inFlight.add(row.id)) {
            kafka.send(Message.of(row.value)
                    .addMetadata(OutgoingKafkaRecordMetadata.builder()
                            .withTopic(row.topic)
                            .withKey(row.key)
                            .withHeaders(new RecordHeaders().add("content-type", CloudEvent.MEDIA_TYPE.getBytes(UTF_8)))
                            .build())
                    .withAck(() -> settle(row.id, true))
                    .withNack(_ -> settle(row.id, false)));
        }
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        try {
            QuarkusTransaction.requiringNew()
                    .call(this::deleteSentAndFindOverdue)
                    .forEach(this::send);
        } catch (RuntimeException failure) {
            LOG.warnf(
                    "The outbox was not swept. %s", QbashException.from(failure).getMessage());
        }
    }

    private CompletionStage<Void> settle(UUID id, boolean delivered) {
        if (delivered) {
            sent.add(id);
        } else {
            inFlight.remove(id);
        }
        return CompletableFuture.completedFuture(null);
    }

    private List<OutboxRow> deleteSentAndFindOverdue() {
        List<UUID> delivered = new ArrayList<>();
        sent.drainTo(delivered);
        delivered.forEach(inFlight::remove);
        session.createNativeMutationQuery("delete from outbox where id = any(:ids)")
                .setParameter("ids", delivered.toArray(UUID[]::new))
                .executeUpdate();
        return session.createSelectionQuery(
                        "from OutboxRow where createdAt < :overdue order by createdAt", OutboxRow.class)
                .setParameter("overdue", Instant.now().minus(OVERDUE))
                .setMaxResults(BATCH_SIZE)
                .list();
    }
}
