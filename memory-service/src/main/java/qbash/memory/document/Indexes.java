package qbash.memory.document;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import qbash.common.storage.Sql;
import qbash.memory.embedding.Embeddings;
import qbash.memory.folder.Folder;
import qbash.memory.passage.Passage;
import qbash.memory.passage.PassageCutter;
import qbash.memory.words.WordIndex;
import qbash.memory.words.Words;

/** Keeps what search reads in step with a document, in the transaction that changes it. */
@Singleton
class Indexes {
    private final Sql sql;
    private final WordIndex words;
    private final Embeddings embeddings;

    Indexes(Sql sql, WordIndex words, Embeddings embeddings) {
        this.sql = sql;
        this.words = words;
        this.embeddings = embeddings;
    }

    void put(Folder folder, Document document) {
        List<Passage> passages = PassageCutter.cut(document.content);
        Map<String, Integer> counts = Words.of(document.name);
        List<String> terms = new ArrayList<>();
        for (Passage passage : passages) {
            Map<String, Integer> own = Words.of(passage.text());
            own.forEach((term, count) -> counts.merge(term, count, Integer::sum));
            terms.add(String.join("\n", own.keySet()));
        }
        if (document.version > 1) {
            deletePassages(document);
        }
        sql.update(
                """
                insert into passage select ?1, position, ?2, ?3, digest, heading, text, string_to_array(terms, chr(10))
                from unnest(?4, ?5, ?6, ?7) with ordinality as given(digest, heading, text, terms, position)
                """,
                document.id,
                folder.organizationId(),
                folder.id(),
                passages.stream().map(passage -> passage.digest(document.name)).toArray(UUID[]::new),
                passages.stream().map(Passage::heading).toArray(String[]::new),
                passages.stream().map(Passage::text).toArray(String[]::new),
                terms.toArray(String[]::new));
        words.put(folder, document.id, document.number, document.name, document.content, counts);
        embeddings.follow(folder, document.id);
    }

    /** For a document that the word index has lost. Its passages keep their vectors. */
    void rebuild(Folder folder, Document document) {
        deletePassages(document);
        put(folder, document);
    }

    void remove(Folder folder, Document document) {
        deletePassages(document);
        words.remove(folder, document.id, document.number);
        embeddings.follow(folder, document.id);
    }

    private void deletePassages(Document document) {
        sql.update("delete from passage where document_id = ?1", document.id);
    }
}
