package qbash.memory.search;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;

/** A search result. {@code excerpt} is the passage that matched, {@code heading} names its section, and {@code offset} says where it begins. */
public record Hit(
        UUID memoryId,
        String name,
        JsonText metadata,
        int version,
        Instant updatedAt,
        double score,
        boolean exact,
        @Nullable Double similarity,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String heading,
        String excerpt,
        int offset) {}
