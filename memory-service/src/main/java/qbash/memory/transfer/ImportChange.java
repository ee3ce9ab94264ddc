package qbash.memory.transfer;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.text.StoredText;

/** What an import did with one document. {@code reason} says why it did not give it the file's version. */
public record ImportChange(
        @Nullable UUID memoryId,
        String name,
        Outcome outcome,
        @Nullable String reason) {

    public enum Outcome {
        CREATED,
        UPDATED,
        /** These are only counted. */
        UNCHANGED,
        ARCHIVED,
        /** The document differs from its file, but the file has nothing new. */
        KEPT,
        /** To follow the file would have undone someone's work. */
        CONFLICT,
        /** The import stopped before it archived this one, as it would have archived too many. */
        WOULD_ARCHIVE,
        /** A file that gives no document. */
        SKIPPED
    }

    static ImportChange skipped(String path, String reason) {
        return new ImportChange(null, StoredText.clean(path, 1_000), Outcome.SKIPPED, reason);
    }
}
