package qbash.registry.outbox;

import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.UUID;
import org.hibernate.Session;
import qbash.common.event.CloudEvent;
import qbash.common.event.EventType;
import qbash.common.event.RunEvent;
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
    public void add(UUID organizationId, RunEvent data) {
        OutboxRow row = new OutboxRow(
                EventType.of(data.getClass()).topic(), CloudEvent.of(Service.REGISTRY, organizationId, data));
        session.persist(row);
        added.fire(row);
    }
}
