package qbash.memory.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.quarkus.narayana.jta.runtime.TransactionConfiguration;
import io.quarkus.runtime.configuration.MemorySize;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.JsonText;
import qbash.common.text.Sizes;
import qbash.memory.words.WordIndex;
import qbash.memory.words.Words;

/** Stores and reads documents. */
@Singleton
@Transactional
public class Documents implements PanacheRepositoryBase<Document, UUID> {
    private static final int PAGE_SIZE = 200;
    private static final int ERASE_TIMEOUT_SECONDS = 3600;

    public record Create(
            String name, String content, @Nullable JsonText metadata) {}

    public record Get(String name) {}

    public record ListAll(@Nullable String cursor) {}

    private final WordIndex index;
    private final DocumentSettings settings;

    Documents(WordIndex index, DocumentSettings settings) {
        this.index = index;
        this.settings = settings;
    }

    public DocumentView create(FolderKey folder, Create request) {
        JsonText metadata = requireNonNullElse(request.metadata(), new JsonText("{}"));
        checkSize("content", request.content(), settings.maxSize());
        checkSize("metadata", metadata.json(), settings.maxMetadataSize());
        Words words = Words.of(request.name(), request.content());
        UUID id = UUID.randomUUID();
        Instant storedAt = getSession()
                .createNativeQuery("""
                        insert into document (id, organization_id, folder_id, name, content, metadata, word_count)
                        values (:id, :organization, :folder, :name, :content, cast(:metadata as json), :words)
                        on conflict (folder_id, name) do nothing returning updated_at
                        """, Instant.class)
                .setParameter("id", id)
                .setParameter("organization", folder.organizationId())
                .setParameter("folder", folder.folderId())
                .setParameter("name", request.name())
                .setParameter("content", request.content())
                .setParameter("metadata", metadata.json())
                .setParameter("words", words.count())
                .uniqueResultOptional()
                .orElseThrow(() -> nameTaken(folder, request.name()));
        index.add(folder.organizationId(), folder.folderId(), id, words);
        return new DocumentView(id, request.name(), metadata, 1, storedAt, null);
    }

    public DocumentView get(FolderKey folder, Get request) {
        Document document = find(
                        "organizationId = ?1 and folderId = ?2 and name = ?3",
                        folder.organizationId(),
                        folder.folderId(),
                        request.name())
                .singleResultOptional()
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "The folder has no document named '%s'. List or search it to find the name."
                                .formatted(request.name())));
        return new DocumentView(
                document.id,
                document.name,
                new JsonText(document.metadata),
                document.version,
                document.updatedAt,
                document.content);
    }

    public Page<DocumentView> listAll(FolderKey folder, ListAll request) {
        List<DocumentView> found = getSession()
                .createSelectionQuery("""
                        select id, name, metadata, version, updatedAt from Document
                        where organizationId = :organization and folderId = :folder and name > :after order by name
                        """, Listed.class)
                .setParameter("organization", folder.organizationId())
                .setParameter("folder", folder.folderId())
                .setParameter("after", request.cursor() == null ? "" : Page.position(request.cursor(), name -> name))
                .setMaxResults(PAGE_SIZE + 1)
                .stream()
                .map(row -> new DocumentView(
                        row.id(), row.name(), new JsonText(row.metadata()), row.version(), row.updatedAt(), null))
                .toList();
        return Page.of(found, PAGE_SIZE, DocumentView::name);
    }

    record Listed(UUID id, String name, String metadata, int version, Instant updatedAt) {}

    private QbashException nameTaken(FolderKey folder, String name) {
        return new QbashException(
                ErrorCode.ALREADY_EXISTS,
                "The folder already has a document named '%s', with memory_id %s. Choose another name."
                        .formatted(name, get(folder, new Get(name)).memoryId()));
    }

    private static void checkSize(String what, String text, MemorySize limit) {
        if (text.getBytes(UTF_8).length > limit.asLongValue()) {
            throw new QbashException(
                    ErrorCode.TOO_LARGE,
                    "The %s is over the limit of %s for a document."
                            .formatted(what, Sizes.describe(limit.asLongValue())));
        }
    }

    /** Deletes a folder's documents, and with them their words. */
    @TransactionConfiguration(timeout = ERASE_TIMEOUT_SECONDS)
    public void erase(FolderKey folder) {
        delete("organizationId = ?1 and folderId = ?2", folder.organizationId(), folder.folderId());
    }
}
