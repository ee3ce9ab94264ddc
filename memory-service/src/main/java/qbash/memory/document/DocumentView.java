package qbash.memory.document;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.json.JsonText;

/** A document on the wire. Only reading one by name gives its content. */
public record DocumentView(
        UUID memoryId,
        String name,
        JsonText metadata,
        int version,
        Instant updatedAt,
        @Nullable String content) {}
