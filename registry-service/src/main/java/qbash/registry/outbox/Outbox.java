package qbash.registry.outbox;

import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.UUID;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import qbash.common.event.CloudEvent;
import qbash.common.event.EventType;
import qbash.common.event.RunEvent;
import qbash.common.event.TriggerEvent;
import qbash.common.internal.Service;

/** Events that are published if, and only if, the transaction around them commits. Each arrives at least once. */
@Singleton
public class Outbox {
    private final Session session;
    private final Event<OutboxRow> added;

    Outbox(Session session, Event<OutboxRow> added) {
        this.session = session;
        this.added = added;
    }

    @Transactional(Transactional.TxType.MANDATORY)
    public void add(UUID organizationId, RunEvent data, @Nullable String traceparent) {
        add(new OutboxRow(
                EventType.of(data.getClass()).topic(),
                null,
                null,
                CloudEvent.of(Service.REGISTRY, organizationId, data, traceparent)));
    }

    @Transactional(Transactional.TxType.MANDATORY)
    public void addTo(String topic, @Nullable String key, int depth, UUID organizationId, TriggerEvent data) {
        add(new OutboxRow(topic, key, depth, CloudEvent.of(Service.REGISTRY, organizationId, data)));
    }

    private void add(OutboxRow row) {
        session.persist(row);
        added.fire(row);
    }
}
