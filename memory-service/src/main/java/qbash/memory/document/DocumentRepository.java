package qbash.memory.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.text.Ids;
import qbash.memory.folder.Folder;
import qbash.memory.storage.Page;
import qbash.runtime.storage.Sql;

/** Finds documents. Whatever gives one whole needs a transaction. */
@Singleton
public class DocumentRepository implements PanacheRepositoryBase<Document, UUID> {
    private static final int PAGE_SIZE = 200;

    /** Lists and searches alike filter by this. */
    private static final String HAS_METADATA = "attributes @> cast(?1 as jsonb)";

    public record Filter(
            @Nullable String name,
            @Nullable JsonText metadata,
            boolean archived,
            @Nullable String cursor) {}

    record Row(
            UUID id,
            String name,
            String metadata,
            int version,
            boolean archived,
            Instant updatedAt,
            @Nullable UUID updatedBy) {
        DocumentView view() {
            return new DocumentView(id, name, new JsonText(metadata), version, archived, updatedAt, updatedBy, null);
        }
    }

    record Count(UUID folderId, long documents) {}

    /** Its {@code content} is missing if it is large, and then {@code bytes} has its size. */
    public record Text(
            UUID id,
            String name,
            int version,
            int bytes,
            @Nullable String content) {}

    private final Sql sql;
    private final DocumentLimits limits;
    private final VersionRepository versions;

    DocumentRepository(Sql sql, DocumentLimits limits, VersionRepository versions) {
        this.versions = versions;
        this.sql = sql;
        this.limits = limits;
    }

    public Optional<Document> named(FolderKey folder, String name) {
        return find(
                        "organizationId = ?1 and folderId = ?2 and name = ?3",
                        folder.organizationId(),
                        folder.folderId(),
                        name)
                .singleResultOptional();
    }

    public Document require(FolderKey folder, String memoryId) {
        return Ids.parse(memoryId)
                .flatMap(this::findByIdOptional)
                .filter(document -> new FolderKey(document.organizationId, document.folderId).equals(folder))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "The folder has no document with this memory_id. List or search it to find the id."));
    }

    public DocumentState state(Document document) {
        return state(document, document.version);
    }

    public DocumentState state(Document document, int version) {
        DocumentView view = versions.read(document, version);
        return new DocumentState(view.name(), requireNonNull(view.content()), view.metadata(), view.archived());
    }

    /** It needs no transaction. */
    public String content(UUID id, int version) {
        return versions.content(id, version);
    }

    /** Whether reading it makes a transaction long. This reads none of its content. */
    public boolean isLarge(UUID id) {
        return sql.find(
                        Boolean.class,
                        "select segmented_version is not null or octet_length(content) > ?2 from document where id = ?1",
                        id,
                        Document.LARGE)
                .orElse(false);
    }

    /** In order of name. */
    public Page<DocumentView> list(FolderKey folder, Filter filter) {
        List<DocumentView> found = sql
                .list(
                        Row.class,
                        """
                        select id, name, cast(metadata as text), version, archived, updated_at, updated_by from document
                        where (?1 = '{}' or %s) and organization_id = ?2 and folder_id = ?3 and archived = ?4
                            and name > ?5 and (not ?6 or name = ?7)
                        order by name limit ?8
                        """.formatted(HAS_METADATA),
                        checked(filter.metadata()),
                        folder.organizationId(),
                        folder.folderId(),
                        filter.archived(),
                        filter.cursor() == null ? "" : Page.position(filter.cursor(), name -> name),
                        filter.name() != null,
                        requireNonNullElse(filter.name(), ""),
                        PAGE_SIZE + 1)
                .stream()
                .map(Row::view)
                .toList();
        return Page.of(found, PAGE_SIZE, DocumentView::name);
    }

    /** Some of those that are not archived, in order of name: from the name {@code first} on, and past {@code last}. */
    public List<Text> texts(
            FolderKey folder, @Nullable String name, @Nullable JsonText metadata, String first, @Nullable String last) {
        return sql.list(
                Text.class,
                """
                select id, name, version, bytes, case when segmented_version is null then content end from document
                where (?1 = '{}' or %s) and organization_id = ?2 and folder_id = ?3 and not archived
                  and name >= ?4 and name > ?5 and (?6 = '' or name = ?6)
                order by name limit ?7
                """.formatted(HAS_METADATA),
                checked(metadata),
                folder.organizationId(),
                folder.folderId(),
                first,
                requireNonNullElse(last, ""),
                requireNonNullElse(name, ""),
                PAGE_SIZE);
    }

    /** Of all that are not archived, at one moment, so that one which is renamed meanwhile is not missed. */
    public List<UUID> ids(FolderKey folder) {
        return sql.list(
                UUID.class,
                "select id from document where organization_id = ?1 and folder_id = ?2 and not archived order by name",
                folder.organizationId(),
                folder.folderId());
    }

    /** Archived ones included, by folder. */
    Map<UUID, Long> countByFolder(UUID organizationId, Collection<UUID> folderIds) {
        return sql.list(Count.class, """
                select wanted, (select count(*) from document where folder_id = wanted and organization_id = ?1)
                from unnest(?2) as wanted
                """, organizationId, folderIds.toArray(UUID[]::new)).stream()
                .collect(Collectors.toMap(Count::folderId, Count::documents));
    }

    /** Some of those, in any folder, that the word index lacks. */
    List<DocumentKey> unindexed() {
        return sql.list(DocumentKey.class, """
                select organization_id, folder_id, id from document
                where not archived and not exists (select from word_entry where document_id = id) limit 5000
                """);
    }

    /** The numbers of those that have this metadata; nothing if that is no restriction. */
    public Optional<BitSet> having(Folder folder, @Nullable JsonText metadata) {
        return Optional.of(checked(metadata))
                .filter(wanted -> !wanted.equals("{}"))
                .map(wanted -> {
                    BitSet numbers = new BitSet();
                    sql.list(
                                    Integer.class,
                                    "select number from document where %s and folder_id = ?2 and not archived"
                                            .formatted(HAS_METADATA),
                                    wanted,
                                    folder.id())
                            .forEach(numbers::set);
                    return numbers;
                });
    }

    private String checked(@Nullable JsonText metadata) {
        JsonText wanted = requireNonNullElse(metadata, DocumentState.NO_METADATA);
        limits.checkMetadata(wanted);
        return wanted.json();
    }

    /** Nothing if it has just been archived or deleted. */
    @Transactional
    public Optional<DocumentState> stateOf(UUID id) {
        return findByIdOptional(id).map(this::state).filter(state -> !state.archived());
    }
}
