package qbash.registry.run;

import jakarta.inject.Singleton;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import qbash.common.event.CloudEvent;
import qbash.common.event.RunEvent;
import qbash.registry.storage.Outages;

/** Stores the log lines that runners publish. */
@Singleton
class RunEventConsumer {
    private final RunLog log;

    RunEventConsumer(RunLog log) {
        this.log = log;
    }

    @Incoming("run-events")
    @io.smallrye.common.annotation.Blocking
    void consume(ConsumerRecords<String, byte[]> batch) {
        batch.forEach(record -> CloudEvent.read(record.value(), RunEvent.Logged.class)
                .ifPresent(event -> Outages.waitOut(() -> log.append(event))));
    }
}
