package qbash.memory.transfer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An import on the wire. Only reading one that has finished gives its {@code changes}, a page at a time. */
public record ImportView(
        UUID importId,
        @Nullable String source,
        Status status,
        boolean dryRun,
        @JsonUnwrapped ImportProgress progress,
        @Nullable List<ImportChange> changes,
        @Nullable String cursor,
        Instant createdAt,
        @Nullable Instant finishedAt) {

    public enum Status {
        QUEUED,
        RUNNING,
        /** It went through all its files, though some may have failed. */
        DONE,
        FAILED
    }

    public record Lookup(String importId, @Nullable String cursor) {}

    /** It has a {@code file}, a {@code url} or a {@code source}. */
    public record Request(
            @Nullable FileId file,
            @Nullable String url,
            @Nullable String source,
            @Nullable String name,
            @Nullable String prefix,
            int stripComponents,
            boolean archiveMissing,
            @Nullable Integer maxArchived,
            @Nullable Set<String> overwrite,
            boolean overwriteAll,
            boolean dryRun) {

        Request ofSource(String sourceName, @Nullable String itsPrefix) {
            return new Request(
                    null, null, sourceName, null, itsPrefix, 0, false, maxArchived, overwrite, overwriteAll, false);
        }

        boolean overwrites(String documentName) {
            return overwriteAll || (overwrite != null && overwrite.contains(documentName));
        }

        String prefixOrNone() {
            return requireNonNullElse(prefix, "");
        }
    }
}
