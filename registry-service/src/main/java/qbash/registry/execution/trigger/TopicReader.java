package qbash.registry.execution.trigger;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jboss.logging.Logger;
import qbash.contracts.event.MemoryChange;
import qbash.registry.catalog.task.Trigger;
import qbash.registry.catalog.task.TriggerSpec;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.event.KafkaClientSettings;

/** Reads one trigger's topic. An offset is committed only once its record has a run or a dead letter. */
final class TopicReader {
    private static final Logger LOG = Logger.getLogger(TopicReader.class);
    private static final Duration POLL = Duration.ofSeconds(1);

    /** {@code from} is where to begin in a partition that has never been read. */
    record Subscription(UUID triggerId, String topic, Instant from, Optional<UUID> folderId) {
        static Subscription of(Trigger trigger) {
            TriggerSpec.Kafka kafka = trigger.spec().kafka();
            boolean earliest = kafka != null && kafka.start() == TriggerSpec.Kafka.Start.EARLIEST;
            return new Subscription(
                    trigger.id(),
                    kafka == null ? MemoryChange.TOPIC : kafka.topic(),
                    earliest ? Instant.EPOCH : trigger.since(),
                    trigger.watchedId());
        }
    }

    private final Subscription subscription;
    private final Predicate<ConsumerRecord<byte[], byte[]>> take;
    private final Thread thread;
    private volatile boolean stopping;

    TopicReader(
            Subscription subscription,
            Map<String, Object> brokerSettings,
            Predicate<ConsumerRecord<byte[], byte[]>> take) {
        this.subscription = subscription;
        this.take = take;
        Map<String, Object> settings = KafkaClientSettings.merge(
                Map.of(
                        "group.id",
                        "qbash-trigger-" + subscription.triggerId(),
                        "enable.auto.commit",
                        false,
                        "auto.offset.reset",
                        "earliest",
                        "isolation.level",
                        "read_committed",
                        "allow.auto.create.topics",
                        false,
                        "max.poll.records",
                        100,
                        "session.timeout.ms",
                        10_000,
                        // How soon a topic that does not exist yet, or a new partition, is noticed.
                        "metadata.max.age.ms",
                        5_000),
                brokerSettings);
        this.thread = Thread.ofPlatform()
                .daemon()
                .name("trigger-" + subscription.triggerId())
                .start(() -> read(settings));
    }

    void stop() {
        stopping = true;
    }

    boolean hasEnded() {
        return !thread.isAlive();
    }

    private void read(Map<String, Object> settings) {
        try (KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.subscribe(List.of(subscription.topic()), new ConsumerRebalanceListener() {
                @Override
                public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                    seekToStart(consumer, Set.copyOf(partitions));
                }

                @Override
                public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
            });
            while (!stopping) {
                ConsumerRecords<byte[], byte[]> batch = consumer.poll(POLL);
                long stalled = batch.partitions().stream()
                        .filter(partition -> !takeAll(consumer, partition, batch.records(partition)))
                        .count();
                if (!batch.isEmpty()) {
                    consumer.commitSync();
                }
                if (stalled > 0) {
                    Blocking.sleep(POLL);
                }
            }
        } catch (KafkaException failure) {
            LOG.warnf(
                    "The reader of %s failed, and will be started again. %s",
                    subscription.topic(), failure.getMessage());
        }
    }

    /** At a record that cannot be taken just now it goes back, so that the next poll gives that one again. */
    private boolean takeAll(
            KafkaConsumer<byte[], byte[]> consumer,
            TopicPartition partition,
            List<ConsumerRecord<byte[], byte[]>> batch) {
        for (ConsumerRecord<byte[], byte[]> record : batch) {
            if (stopping || !take.test(record)) {
                consumer.seek(partition, record.offset());
                return false;
            }
        }
        return true;
    }

    /** By time, so that what was sent between saving the trigger and its first poll is not skipped. */
    private void seekToStart(KafkaConsumer<byte[], byte[]> consumer, Set<TopicPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(partitions);
        Map<TopicPartition, Long> unread = partitions.stream()
                .filter(partition -> committed.get(partition) == null)
                .collect(Collectors.toMap(
                        partition -> partition, _ -> subscription.from().toEpochMilli()));
        Map<TopicPartition, Long> ends = consumer.endOffsets(unread.keySet());
        Map<TopicPartition, OffsetAndTimestamp> firsts = consumer.offsetsForTimes(unread);
        ends.forEach((partition, end) -> consumer.seek(
                partition,
                Optional.ofNullable(firsts.get(partition))
                        .map(OffsetAndTimestamp::offset)
                        .orElse(end)));
    }
}
