package qbash.memory.graph;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.memory.words.TextAnalyzer;

/** Where a fact is stated. A proposer gives {@code memoryId} and {@code passage}, or a {@code url}; the rest is looked up. */
record Citation(
        @Nullable UUID folderId,
        @Nullable UUID memoryId,
        @Nullable String document,
        @Nullable Integer version,
        @Nullable String passage,
        @Nullable String url) {
    static final Citation NONE = new Citation(null, null, null, null, null, null);

    /** Case and the kind of white space make no difference. */
    static boolean isIn(String foldedText, String passage) {
        return !passage.isBlank()
                && foldedText.contains(TextAnalyzer.fold(passage).strip());
    }
}
