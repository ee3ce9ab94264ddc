package qbash.memory.search;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import jakarta.persistence.Tuple;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.hibernate.Session;
import org.jspecify.annotations.Nullable;
import qbash.common.json.JsonText;
import qbash.memory.document.FolderKey;
import qbash.memory.document.Page;
import qbash.memory.words.Words;

/** Documents that contain the whole query come first; within each group, the order is BM25's. */
@Singleton
public class KeywordSearch {
    private static final int DEFAULT_LIMIT = 10;

    /** BM25 with the usual k1 = 1.2 and b = 0.75. The score puts it between 0 and 1, and adds 1 for an exact match. */
    private static final String QUERY = """
            with folder as (
                select count(*) as documents, greatest(avg(word_count), 1) as average_length
                from document where folder_id = :folder),
            occurrence as (
                select document_id, frequency, first_offset, count(*) over (partition by term) as documents_with_term
                from document_term where folder_id = :folder and term = any(cast(:terms as text[]))),
            by_words as (
                select document_id as id,
                    (array_agg(first_offset order by documents_with_term))[1] as rarest_word_at,
                    sum(ln(cast(1 + (documents - documents_with_term + 0.5) / (documents_with_term + 0.5) as float))
                        * frequency * 2.2 / (frequency + 1.2 * (0.25 + 0.75 * word_count / average_length))) as bm25
                from occurrence join document on document.id = document_id cross join folder
                group by document_id),
            by_text as (
                select id, true as exact from document
                where folder_id = :folder and (content ilike :pattern or name ilike :pattern)),
            page as (
                select id, rarest_word_at, coalesce(exact, false) as exact,
                    case when exact then 1 else 0 end + coalesce(bm25 / (1 + bm25), 0) as score
                from by_words full join by_text using (id)
                where exact or not :exactOnly
                order by score desc, id limit :limit offset :offset)
            select id, name, cast(metadata as text), version, updated_at, score, exact,
                substr(content, greatest(1, coalesce(
                    case when exact then nullif(strpos(lower(content), lower(:query)), 0) end, rarest_word_at, 0) - 80), 320)
            from page join document using (id)
            where organization_id = :organization
            order by score desc, id
            """;

    public record Search(
            String query,
            @Nullable Integer limit,
            boolean exact,
            @Nullable String cursor) {}

    public record Hit(
            UUID memoryId,
            String name,
            JsonText metadata,
            int version,
            Instant updatedAt,
            double score,
            boolean exact,
            String excerpt) {}

    private final Session session;

    KeywordSearch(Session session) {
        this.session = session;
    }

    @Transactional
    public Page<Hit> search(FolderKey folder, Search request) {
        int limit = requireNonNullElse(request.limit(), DEFAULT_LIMIT);
        long offset = request.cursor() == null
                ? 0
                : Page.position(request.cursor(), text -> Integer.toUnsignedLong(Integer.parseUnsignedInt(text)));
        List<Hit> hits = session
                .createNativeQuery(QUERY, Tuple.class)
                .setParameter("organization", folder.organizationId())
                .setParameter("folder", folder.folderId())
                .setParameter("query", request.query())
                .setParameter("pattern", "%" + request.query().replaceAll("[\\\\%_]", "\\\\$0") + "%")
                .setParameter("terms", Words.termsOf(request.query()).toArray(String[]::new))
                .setParameter("exactOnly", request.exact())
                .setParameter("limit", limit + 1)
                .setParameter("offset", offset)
                .stream()
                .map(KeywordSearch::hit)
                .toList();
        return Page.of(hits, limit, _ -> Long.toString(offset + limit));
    }

    private static Hit hit(Tuple row) {
        return new Hit(
                row.get(0, UUID.class),
                row.get(1, String.class),
                new JsonText(row.get(2, String.class)),
                row.get(3, Integer.class),
                row.get(4, Instant.class),
                row.get(5, Double.class),
                row.get(6, Boolean.class),
                row.get(7, String.class));
    }
}
