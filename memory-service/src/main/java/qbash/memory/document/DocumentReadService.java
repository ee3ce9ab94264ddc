package qbash.memory.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.text.Window;
import qbash.memory.embedding.EmbeddingWorker;
import qbash.memory.folder.Folder;
import qbash.memory.folder.FolderRepository;
import qbash.memory.storage.Page;
import qbash.runtime.budget.Budget;
import qbash.runtime.budget.LargeJson;

/** The operations that read documents without searching. */
@Singleton
public class DocumentReadService {

    public record Lookup(
            @Nullable String name,
            @Nullable String memoryId,
            @Nullable Integer version,
            @Nullable String cursor) {}

    /** What to read. {@code window} is the size in bytes that a model's client shows whole, if a model is reading. */
    public record Reading(
            @JsonUnwrapped Lookup lookup,
            int offset,
            @Nullable Integer maxChars,
            @Nullable Integer window) {}

    /** The position comes first, so that it survives a client which cuts the end off. */
    @JsonPropertyOrder({"nextOffset", "totalCharacters"})
    public record Part(
            @Nullable Integer nextOffset,
            @Nullable Integer totalCharacters,
            @JsonUnwrapped DocumentView document) {}

    public record Listing(
            @JsonUnwrapped Page<DocumentView> page,
            @JsonUnwrapped EmbeddingWorker.Progress progress) {}

    public record Status(int documents, @JsonUnwrapped EmbeddingWorker.Progress progress) {}

    private final FolderRepository folders;
    private final DocumentRepository documents;
    private final VersionRepository versions;
    private final EmbeddingWorker embeddingWorker;

    DocumentReadService(
            FolderRepository folders,
            DocumentRepository documents,
            VersionRepository versions,
            EmbeddingWorker embeddingWorker) {
        this.folders = folders;
        this.documents = documents;
        this.versions = versions;
        this.embeddingWorker = embeddingWorker;
    }

    /** It reserves heap for a large document before it loads it. */
    @Transactional
    public Part get(FolderKey folder, Reading reading, Budget.Reservation reservation) {
        Lookup lookup = reading.lookup();
        Document document = find(folder, lookup);
        reservation.resize(LargeJson.isLarge(document.bytes) ? LargeJson.weight(document.bytes, 0) : 0);
        DocumentView whole = versions.read(document, requireNonNullElse(lookup.version(), document.version));
        Window window = windowOf(requireNonNull(whole.content()), reading);
        return reading.offset() == 0 && reading.maxChars() == null && window.nextOffset() == null
                ? new Part(null, null, whole)
                : new Part(window.nextOffset(), window.totalCharacters(), whole.with(window.text()));
    }

    private static Window windowOf(String content, Reading reading) {
        Integer size = reading.window();
        if (reading.maxChars() != null || size == null) {
            return Window.of(content, reading.offset(), requireNonNullElse(reading.maxChars(), Integer.MAX_VALUE));
        }
        Window window = Window.of(content, reading.offset(), size).within(size, reading.offset());
        // It is sent inside JSON, whose escapes make it longer.
        long escaped = Math.max(size, Json.bytes(window.text()).length);
        return window.within((int) ((long) size * size / escaped), reading.offset());
    }

    public Listing list(FolderKey folder, DocumentRepository.Filter filter) {
        return new Listing(documents.list(folder, filter), embeddingWorker.progress(folder));
    }

    public Status status(FolderKey folder) {
        return new Status(folders.find(folder).map(Folder::documents).orElse(0), embeddingWorker.progress(folder));
    }

    @Transactional
    public Page<DocumentView> history(FolderKey folder, Lookup lookup) {
        return versions.history(find(folder, lookup), lookup.cursor());
    }

    private Document find(FolderKey folder, Lookup lookup) {
        if (lookup.memoryId() != null && lookup.name() == null) {
            return documents.require(folder, lookup.memoryId());
        }
        if (lookup.memoryId() != null || lookup.name() == null) {
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, "Give either the document's name or its memory_id.");
        }
        return documents
                .named(folder, lookup.name())
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "The folder has no document named '%s'. List or search it to find the name."
                                .formatted(lookup.name())));
    }
}
