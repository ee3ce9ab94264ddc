package qbash.memory.document;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.memory.folder.Folder;
import qbash.memory.folder.FolderRepository;
import qbash.memory.storage.PollingWorker;

/** Indexes the documents that a migration or a change of language has left out of the word index, while the service gets on with its calls. */
@Singleton
public class ReindexWorker {
    private final FolderRepository folders;
    private final DocumentRepository documents;
    private final DocumentIndexer documentIndexer;
    private final SegmentIndexer indexer;
    private final PollingWorker poller =
            new PollingWorker("reindexing", Duration.ofHours(1), "Documents were not indexed.", this::step);

    ReindexWorker(
            FolderRepository folders,
            DocumentRepository documents,
            DocumentIndexer documentIndexer,
            SegmentIndexer indexer) {
        this.folders = folders;
        this.documents = documents;
        this.documentIndexer = documentIndexer;
        this.indexer = indexer;
    }

    void start(@Observes StartupEvent event) {
        poller.start();
    }

    void stop(@Observes ShutdownEvent event) {
        poller.stop();
    }

    public void wake() {
        poller.wake();
    }

    boolean step() {
        List<DocumentKey> missing = documents.unindexed();
        missing.forEach(one -> folders.withLock(one.folder(), folder -> rebuild(folder, one.id()))
                .ifPresent(indexer::await));
        return !missing.isEmpty();
    }

    private Optional<Document> rebuild(Folder folder, UUID id) {
        Optional<Document> found = documents.findByIdOptional(id).filter(document -> !document.archived);
        found.ifPresent(document -> documentIndexer.rebuild(folder, document, documents.content(id, document.version)));
        return found;
    }
}
