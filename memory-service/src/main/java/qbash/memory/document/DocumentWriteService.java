package qbash.memory.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.text.Ids;
import qbash.memory.folder.Folder;
import qbash.memory.folder.FolderRepository;
import qbash.memory.words.DeletedEntrySweeper;
import qbash.runtime.concurrent.BestEffort;

/** The operations that change a document. */
@Singleton
public class DocumentWriteService {
    /** The arguments of them all. Each operation's schema says which it takes. */
    public record Change(
            String memoryId,
            @Nullable Integer expectedVersion,
            @Nullable String name,
            @Nullable String content,
            @Nullable JsonText metadata,
            boolean merge,
            int version) {}

    public record Deleted(UUID memoryId, boolean deleted) {}

    private final FolderRepository folders;
    private final DocumentRepository documents;
    private final DocumentEditor editor;
    private final SegmentIndexer indexer;
    private final DeletedEntrySweeper sweeper;
    private final DocumentLimits limits;

    DocumentWriteService(
            FolderRepository folders,
            DocumentRepository documents,
            DocumentEditor editor,
            SegmentIndexer indexer,
            DeletedEntrySweeper sweeper,
            DocumentLimits limits) {
        this.folders = folders;
        this.documents = documents;
        this.editor = editor;
        this.indexer = indexer;
        this.sweeper = sweeper;
        this.limits = limits;
    }

    public DocumentView create(FolderKey key, Author author, DocumentState state) {
        return write(key, isLarge(state.content()), folder -> editor.create(folder, state, author));
    }

    public DocumentView update(FolderKey key, Author author, Change change) {
        JsonText given = change.metadata();
        if (change.name() == null && change.content() == null && given == null) {
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, "Give the new content, metadata or name.");
        }
        return change(
                key,
                author,
                change,
                (_, before) -> new DocumentState(
                        requireNonNullElse(change.name(), before.name()),
                        requireNonNullElse(change.content(), before.content()),
                        given != null && change.merge()
                                ? before.merged(given)
                                : requireNonNullElse(given, before.metadata()),
                        before.archived()));
    }

    public DocumentView edit(FolderKey key, Author author, Change change, Replacement replacement) {
        return change(
                key,
                author,
                change,
                (_, before) -> new DocumentState(
                        before.name(),
                        replacement.in(before.content(), limits::checkSize),
                        before.metadata(),
                        before.archived()));
    }

    public DocumentView append(FolderKey key, Author author, Change change) {
        return write(key, isLarge(change.content()), folder -> {
            Document document = target(key, change);
            editor.append(folder, document, requireNonNull(change.content()), author);
            return document;
        });
    }

    public DocumentView archive(FolderKey key, Author author, Change change, boolean archived) {
        return change(key, author, change, (_, before) -> before.archived(archived));
    }

    public DocumentView restore(FolderKey key, Author author, Change change) {
        return change(
                key,
                author,
                change,
                (document, _) -> documents.state(document, change.version()).archived(false));
    }

    public Deleted delete(FolderKey key, Author author, Change change) {
        boolean large = targetsLarge(change);
        UUID id = folders.withLock(key, large, folder -> {
            Document document = target(key, change);
            editor.delete(folder, document, author);
            return document.id;
        });
        if (large) {
            BestEffort.attempt("A deleted document's words are still in the index.", () -> sweeper.sweep(key));
        }
        return new Deleted(id, true);
    }

    private DocumentView change(
            FolderKey key, Author author, Change change, BiFunction<Document, DocumentState, DocumentState> next) {
        return write(key, isLarge(change.content()) || targetsLarge(change), folder -> {
            Document document = target(key, change);
            DocumentState before = documents.state(document);
            editor.change(folder, document, before, next.apply(document, before), author);
            return document;
        });
    }

    private DocumentView write(FolderKey key, boolean isLong, Function<Folder, Document> edit) {
        Document written = folders.withLock(key, isLong, edit);
        indexer.await(written);
        return written.view();
    }

    private static boolean isLarge(@Nullable String content) {
        return content != null && content.length() > Document.LARGE;
    }

    private boolean targetsLarge(Change change) {
        return Ids.parse(change.memoryId()).filter(documents::isLarge).isPresent();
    }

    private Document target(FolderKey key, Change change) {
        Document document = documents.require(key, change.memoryId());
        if (change.expectedVersion() != null && change.expectedVersion() != document.version) {
            throw new QbashException(
                    ErrorCode.STALE_VERSION,
                    "The document is at version %d, not %d, so nothing was changed. Read it again, and make your change to that."
                            .formatted(document.version, change.expectedVersion()));
        }
        return document;
    }
}
