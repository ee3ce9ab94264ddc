package qbash.memory;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.core.StreamingOutput;
import qbash.contracts.memory.FolderApi;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderNotice;
import qbash.memory.document.ReindexWorker;
import qbash.memory.embedding.EmbeddingRepository;
import qbash.memory.folder.Folder;
import qbash.memory.folder.FolderRepository;
import qbash.memory.graph.FactExtractor;
import qbash.memory.graph.GraphRepository;
import qbash.memory.transfer.FolderExporter;
import qbash.memory.transfer.SyncScheduler;
import qbash.memory.words.WordIndex;

@RunOnVirtualThread
public class FolderResource implements FolderApi {
    private final FolderRepository folders;
    private final EmbeddingRepository embeddings;
    private final FolderExporter exporter;
    private final WordIndex words;
    private final ReindexWorker reindexer;
    private final SyncScheduler syncs;
    private final GraphRepository graphs;
    private final FactExtractor extractor;

    FolderResource(
            FolderRepository folders,
            EmbeddingRepository embeddings,
            FolderExporter exporter,
            WordIndex words,
            ReindexWorker reindexer,
            SyncScheduler syncs,
            GraphRepository graphs,
            FactExtractor extractor) {
        this.folders = folders;
        this.embeddings = embeddings;
        this.exporter = exporter;
        this.words = words;
        this.reindexer = reindexer;
        this.syncs = syncs;
        this.graphs = graphs;
        this.extractor = extractor;
    }

    @Override
    public void applyNotice(FolderNotice notice) {
        Folder before = folders.withLock(notice.folder(), folder -> {
            if (notice.deleted()) {
                folders.delete(folder);
            } else if (folders.applyNotice(folder, notice)) {
                if (folder.searchable() != notice.searchable()) {
                    embeddings.setSearchable(folder, notice.searchable());
                }
                if (folder.language() != notice.language()) {
                    words.clear(folder);
                }
            }
            return folder;
        });
        if (before.language() != notice.language()) {
            reindexer.wake();
        }
        syncs.wake();
    }

    @Override
    public void applyGraphNotice(GraphNotice notice) {
        if (notice.deleted()) {
            graphs.delete(notice.graph());
        } else {
            graphs.markDue(notice.graph());
            extractor.wake();
        }
    }

    @Override
    public StreamingOutput export(FolderKey folder) {
        return out -> exporter.write(folder, out);
    }
}
