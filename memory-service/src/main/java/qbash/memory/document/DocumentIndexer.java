package qbash.memory.document;

import jakarta.inject.Singleton;
import qbash.memory.embedding.EmbeddingRepository;
import qbash.memory.folder.Folder;
import qbash.memory.passage.PassageCutter;
import qbash.memory.words.WordIndex;

/**
 * Keeps what search reads in step with a document, in the transaction that changes it. A large one is only marked there,
 * for the {@link SegmentIndexer}.
 */
@Singleton
class DocumentIndexer {
    private final PassageRepository passages;
    private final WordIndex words;
    private final EmbeddingRepository embeddings;
    private final IndexProgressRepository progress;

    DocumentIndexer(
            PassageRepository passages,
            WordIndex words,
            EmbeddingRepository embeddings,
            IndexProgressRepository progress) {
        this.passages = passages;
        this.words = words;
        this.embeddings = embeddings;
        this.progress = progress;
    }

    void update(Folder folder, Document document, String content) {
        if (document.isSegmented()) {
            progress.markDue(document, true);
        } else if (document.archived) {
            remove(folder, document);
        } else {
            if (document.version > 1) {
                passages.delete(document.id);
            }
            PassageRepository.Analysis analysis = PassageRepository.Analysis.of(
                    document.name, PassageCutter.cut(document.name, content), folder.language());
            passages.insert(folder, document.id, document.name, 1, analysis);
            words.put(folder, document.id, document.number, document.name, content, analysis.counts());
            embeddings.syncWithPassages(folder, document.id);
        }
    }

    void followAppend(Document document) {
        if (!document.archived) {
            progress.markDue(document, false);
        }
    }

    /** For a document that the word index has lost. Its passages keep their vectors. */
    void rebuild(Folder folder, Document document, String content) {
        if (content.length() > Document.LARGE) {
            document.segment(content);
        }
        if (!document.isSegmented()) {
            passages.delete(document.id);
        }
        update(folder, document, content);
    }

    /** For one that is not large. */
    void remove(Folder folder, Document document) {
        passages.delete(document.id);
        words.remove(folder, document.id, document.number);
        embeddings.syncWithPassages(folder, document.id);
    }
}
