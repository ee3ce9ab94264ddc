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
import java.util.stream.Stream;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Emitter;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.hibernate.Session;
import qbash.common.event.CloudEvent;
import qbash.common.run.Launch;
import qbash.registry.storage.Chores;

/** Sends each outbox row straight after its commit, and later sends whatever that missed. */
@Singleton
class OutboxRelay {
    /** A younger row is taken to be on its way. */
    private static final Duration OVERDUE = Duration.ofSeconds(5);

    private final Session session;
    private final Route own;

    /** Apart, since a topic that is missing or closed to us holds up whatever is sent after it. */
    private final Route triggers;

    OutboxRelay(
            Session session,
            @Channel("outbox") @OnOverflow(OnOverflow.Strategy.UNBOUNDED_BUFFER) Emitter<String> own,
            @Channel("trigger-outbox") @OnOverflow(OnOverflow.Strategy.UNBOUNDED_BUFFER) Emitter<String> triggers) {
        this.session = session;
        this.own = new Route(own, "depth is null", 1_000);
        this.triggers = new Route(triggers, "depth is not null", 50);
    }

    void send(@Observes(during = TransactionPhase.AFTER_SUCCESS) OutboxRow row) {
        (row.depth == null ? own : triggers).send(row);
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        Chores.attempt(
                "The outbox was not swept.",
                () -> Stream.of(own, triggers)
                        .forEach(route -> QuarkusTransaction.requiringNew()
                                .call(route::deleteSentAndFindOverdue)
                                .forEach(route::send)));
    }

    private final class Route {
        private final Emitter<String> kafka;
        private final String rows;

        /** While Kafka is down, no more than twice this is in memory. The rest of the backlog stays in the table. */
        private final int batchSize;

        /** Rows that this replica has handed to Kafka and not yet deleted or given up on. */
        private final Set<UUID> inFlight = ConcurrentHashMap.newKeySet();

        private final BlockingQueue<UUID> sent = new LinkedBlockingQueue<>();

        Route(Emitter<String> kafka, String rows, int batchSize) {
            this.kafka = kafka;
            this.rows = rows;
            this.batchSize = batchSize;
        }

        void send(OutboxRow row) {
            if (inFlight.size() - sent.size() >= 2 * batchSize || !inFlight.add(row.id)) {
                return;
            }
            RecordHeaders headers = new RecordHeaders();
            headers.add("content-type", CloudEvent.MEDIA_TYPE.getBytes(UTF_8));
            if (row.depth != null) {
                headers.add(Launch.DEPTH_HEADER, row.depth.toString().getBytes(UTF_8));
            }
            kafka.send(Message.of(row.value)
                    .addMetadata(OutgoingKafkaRecordMetadata.builder()
                            .withTopic(row.topic)
                            .withKey(row.key)
                            .withHeaders(headers)
                            .build())
                    .withAck(() -> settle(row.id, true))
                    .withNack(_ -> settle(row.id, false)));
        }

        private CompletionStage<Void> settle(UUID id, boolean delivered) {
            if (delivered) {
                sent.add(id);
            } else {
                inFlight.remove(id);
            }
            return CompletableFuture.completedFuture(null);
        }

        List<OutboxRow> deleteSentAndFindOverdue() {
            List<UUID> delivered = new ArrayList<>();
            sent.drainTo(delivered);
            delivered.forEach(inFlight::remove);
            session.createNativeMutationQuery("delete from outbox where id = any(:ids)")
                    .setParameter("ids", delivered.toArray(UUID[]::new))
                    .executeUpdate();
            return session.createSelectionQuery(
                            "from OutboxRow where createdAt < :overdue and " + rows + " order by createdAt",
                            OutboxRow.class)
                    .setParameter("overdue", Instant.now().minus(OVERDUE))
                    .setMaxResults(batchSize)
                    .list();
        }
    }
}
