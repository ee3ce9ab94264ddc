package qbash.memory.words;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import qbash.memory.folder.Folder;
import qbash.runtime.storage.Sql;

/** Which documents have which words, and their text for exact matches. Change it only under the folder's lock. */
@Singleton
public class WordIndex {

    @SuppressWarnings("ArrayRecordComponent") // rows are never compared
    record Entry(int words, String[] terms) {}

    private final Sql sql;

    private final PostingWriter postings;

    /** A query with no three letters in a row reads a whole folder, and such queries must not take every connection. */
    private final Semaphore scans = new Semaphore(4, true);

    WordIndex(Sql sql, PostingWriter postings) {
        this.postings = postings;
        this.sql = sql;
    }

    public void put(
            Folder folder, UUID documentId, int number, String name, String content, Map<String, Integer> counts) {
        Optional<Entry> before = deleteEntry(documentId);
        int words = counts.values().stream().mapToInt(Integer::intValue).sum();
        // Folded text has no line feed, so no match spans the two.
        sql.update(
                "insert into word_entry values (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                documentId,
                folder.organizationId(),
                folder.id(),
                number,
                words,
                counts.keySet().toArray(String[]::new),
                TextAnalyzer.fold(name) + "\n" + TextAnalyzer.fold(content));
        replace(number, before, counts, words);
        count(
                folder,
                before.isPresent() ? 0 : 1,
                words - before.map(Entry::words).orElse(0));
    }

    public void remove(Folder folder, UUID documentId, int number) {
        deleteEntry(documentId).ifPresent(before -> {
            replace(number, Optional.of(before), Map.of(), 0);
            count(folder, -1, -before.words());
        });
    }

    /** Empties the folder's index, for {@code ReindexWorker} to fill. */
    public void clear(Folder folder) {
        Stream.of("posting", "word_entry", "word_segment", "term_frequency", "deleted_entry")
                .forEach(
                        table -> sql.updateInBulk("delete from %s where folder_id = ?1".formatted(table), folder.id()));
        sql.update("delete from segmented_index using document where id = document_id and folder_id = ?1", folder.id());
        sql.update("update folder set documents = 0, words = 0 where id = ?1", folder.id());
    }

    public Bm25Scores score(Folder folder, KeywordQuery query) {
        List<Bm25Scores.Row> rows = sql.list(
                Bm25Scores.Row.class,
                "select term, block, postings from posting where folder_id = ?1 and term = any(?2)",
                folder.id(),
                query.terms().keySet().toArray(String[]::new));
        Integer[] segmented = Bm25Scores.withoutLength(rows);
        List<Bm25Scores.Length> lengths = segmented.length == 0
                ? List.of()
                : sql.list(
                        Bm25Scores.Length.class,
                        "select number, words from word_entry where folder_id = ?1 and number = any(?2)",
                        folder.id(),
                        segmented);
        return new Bm25Scores(folder, query, rows, lengths);
    }

    /** The numbers of the documents that contain the whole query. */
    public List<Integer> containing(Folder folder, KeywordQuery query) {
        scans.acquireUninterruptibly();
        try {
            return sql.list(Integer.class, """
                    select number from word_entry where folder_id = ?1 and folded like ?2
                    union select number from word_segment where folder_id = ?1 and folded like ?2
                    """, folder.id(), query.pattern());
        } finally {
            scans.release();
        }
    }

    public List<Integer> containing(Folder folder, KeywordQuery query, List<Integer> among) {
        return among.isEmpty()
                ? List.of()
                : sql.list(Integer.class, """
                        select number from word_entry e where folder_id = ?1 and number = any(?2) and (strpos(folded, ?3) > 0
                            or segmented and (select true from word_segment s
                                              where s.document_id = e.document_id and strpos(s.folded, ?3) > 0 limit 1))
                        """, folder.id(), among.toArray(Integer[]::new), query.folded());
    }

    Optional<Entry> deleteEntry(UUID documentId) {
        return sql.find(
                Entry.class, "delete from word_entry where document_id = ?1 returning words, terms", documentId);
    }

    void count(Folder folder, int documents, int words) {
        sql.update(
                "update folder set documents = documents + ?2, words = words + ?3 where id = ?1",
                folder.id(),
                documents,
                words);
    }

    private void replace(int number, Optional<Entry> before, Map<String, Integer> counts, int words) {
        Stream.concat(before.stream().flatMap(entry -> Stream.of(entry.terms())), counts.keySet().stream())
                .forEach(term -> postings.set(term, number, counts.getOrDefault(term, 0), words));
    }
}
