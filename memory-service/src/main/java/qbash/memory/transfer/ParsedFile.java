package qbash.memory.transfer;

import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;

/** What a file says of its document. Only Markdown gives metadata, and only an export's may give a name. */
record ParsedFile(
        @Nullable String name,
        String content,
        @Nullable JsonText metadata,
        @Nullable String warning) {
    ParsedFile(@Nullable String name, String content, @Nullable JsonText metadata) {
        this(name, content, metadata, null);
    }

    static ParsedFile of(String content) {
        return new ParsedFile(null, content, null);
    }

    /** So that the same file from Windows gives the same document. */
    static String withLineFeeds(String text) {
        return text.replaceAll("\r\n?", "\n");
    }
}
