package qbash.memory.document;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import qbash.contracts.memory.Language;
import qbash.memory.folder.Folder;
import qbash.memory.passage.Passage;
import qbash.memory.words.TextAnalyzer;
import qbash.runtime.storage.Sql;

/** The stored passages of documents. */
@Singleton
class PassageRepository {

    /** {@code terms} has each passage's, a line for each. {@code counts} is of them all. */
    record Analysis(List<Passage> passages, List<String> terms, Map<String, Integer> counts) {

        /** The words of {@code name} are counted too. */
        static Analysis of(String name, List<Passage> passages, Language language) {
            Map<String, Integer> counts = TextAnalyzer.of(name, language);
            List<String> terms = new ArrayList<>();
            for (Passage passage : passages) {
                Map<String, Integer> own = TextAnalyzer.of(passage.text(), language);
                own.forEach((term, count) -> counts.merge(term, count, Integer::sum));
                terms.add(String.join("\n", own.keySet()));
            }
            return new Analysis(passages, terms, counts);
        }
    }

    private final Sql sql;

    PassageRepository(Sql sql) {
        this.sql = sql;
    }

    void insert(Folder folder, UUID documentId, String name, int firstPosition, Analysis analysis) {
        sql.update(
                """
                insert into passage select ?1, ?8 + ordinal - 1, ?2, ?3, digest, heading, text, string_to_array(terms, chr(10)), repeated
                from unnest(?4, ?5, ?6, ?7, ?9) with ordinality as given(digest, heading, text, terms, repeated, ordinal)
                """,
                documentId,
                folder.organizationId(),
                folder.id(),
                analysis.passages().stream()
                        .map(passage -> passage.digest(name))
                        .toArray(UUID[]::new),
                analysis.passages().stream().map(Passage::heading).toArray(String[]::new),
                analysis.passages().stream().map(Passage::text).toArray(String[]::new),
                analysis.terms().toArray(String[]::new),
                firstPosition,
                analysis.passages().stream().map(Passage::repeated).toArray(Integer[]::new));
    }

    void delete(UUID documentId) {
        sql.update("delete from passage where document_id = ?1", documentId);
    }

    /** Returns their digests. */
    List<UUID> delete(UUID documentId, int firstPosition, int lastPosition) {
        return sql.list(
                UUID.class,
                "delete from passage where document_id = ?1 and position between ?2 and ?3 returning digest",
                documentId,
                firstPosition,
                lastPosition);
    }
}
