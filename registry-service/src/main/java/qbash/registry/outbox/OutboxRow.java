package qbash.registry.outbox;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import qbash.common.event.CloudEvent;
import qbash.common.json.Json;

/** A Kafka record that has been committed, and is not yet known to have been sent. */
@Entity
@Table(name = "outbox")
@Immutable
class OutboxRow {
    @Id
    UUID id;

    UUID organizationId;
    String topic;
    String key;
    String value;
    Instant createdAt;

    OutboxRow() {}

    OutboxRow(String topic, CloudEvent event) {
        this.id = event.id();
        this.organizationId = event.organization();
        this.topic = topic;
        this.key = event.subject();
        this.value = Json.text(event);
        this.createdAt = event.time();
    }
}
