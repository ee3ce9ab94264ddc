package qbash.memory.graph;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A fact on the wire. */
record Fact(
        UUID factId,
        Entity from,
        String relation,
        Entity to,
        Status status,
        @Nullable LocalDate validFrom,
        @Nullable LocalDate validUntil,
        @Nullable Citation source,
        @Nullable Flag flag,
        UUID proposedBy,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean byModel,
        @Nullable UUID executionId,
        Instant proposedAt,
        @Nullable UUID reviewedBy,
        @Nullable Instant reviewedAt) {
    enum Status {
        PROPOSED,
        ACCEPTED,
        REJECTED,
        DELETED
    }

    enum Flag {
        SOURCE_CHANGED,
        /** Archived or deleted. */
        SOURCE_REMOVED
    }

    record State(UUID factId, Status status) {}
}
