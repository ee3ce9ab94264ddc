package qbash.memory.search;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.Language;
import qbash.memory.storage.Page;
import qbash.memory.words.KeywordQuery;

/** The arguments of both searches. */
public record SearchRequest(
        String query,
        @Nullable Integer limit,
        @Nullable JsonText metadata,
        boolean exact,
        @Nullable Double threshold,
        @Nullable String cursor) {
    private static final int DEFAULT_LIMIT = 10;

    /** No cursor goes further. */
    private static final int MAX_OFFSET = 1_000_000;

    KeywordQuery parsed(Language language) {
        KeywordQuery parsed = KeywordQuery.of(query, language);
        if (parsed.folded().isEmpty()) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS, "The query is blank. To see every document, list the folder.");
        }
        return parsed;
    }

    int size() {
        return requireNonNullElse(limit, DEFAULT_LIMIT);
    }

    int offset() {
        return cursor == null ? 0 : Math.clamp(Page.position(cursor, Integer::parseInt), 0, MAX_OFFSET);
    }

    /** How many it takes to fill the page, and to know whether there is another. */
    int needed() {
        return offset() + size() + 1;
    }

    <T> Page<T> page(List<T> ranked) {
        List<T> rest = ranked.subList(Math.min(offset(), ranked.size()), ranked.size());
        return Page.of(rest, size(), _ -> Integer.toString(offset() + size()));
    }
}
