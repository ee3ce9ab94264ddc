package qbash.registry.run;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.run.Cause;
import qbash.registry.task.Trigger;

/**
 * What led to a run.
 *
 * @param eventKey a Kafka record's key, for the reply
 * @param orderKey runs that share it go one at a time, in order
 * @param depth how many runs led to this one
 */
@Embeddable
public record RunOrigin(
        @Enumerated(EnumType.STRING) Cause cause,
        @Nullable UUID serverId,
        @Nullable UUID parentId,
        @Nullable UUID triggerId,
        @Nullable String triggerName,
        @Nullable String eventId,
        @Nullable String eventKey,
        @Nullable String orderKey,
        int depth) {
    static RunOrigin call(@Nullable UUID serverId, int depth) {
        return new RunOrigin(Cause.CALL, serverId, null, null, null, null, null, null, depth);
    }

    static RunOrigin childOf(Run parent) {
        return new RunOrigin(
                Cause.TASK,
                null,
                parent.id(),
                null,
                null,
                null,
                null,
                null,
                parent.origin().depth() + 1);
    }

    public static RunOrigin failure(int depth) {
        return new RunOrigin(Cause.FAILURE, null, null, null, null, null, null, null, depth);
    }

    public static RunOrigin event(Trigger trigger, @Nullable String eventId, int depth) {
        return new RunOrigin(trigger.type(), null, null, trigger.id(), trigger.name(), eventId, null, null, depth);
    }

    public RunOrigin keyed(@Nullable String key, @Nullable String order) {
        return new RunOrigin(cause, serverId, parentId, triggerId, triggerName, eventId, key, order, depth);
    }
}
