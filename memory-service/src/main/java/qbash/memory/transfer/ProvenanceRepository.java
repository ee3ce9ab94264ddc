package qbash.memory.transfer;

import jakarta.inject.Singleton;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderKey;
import qbash.memory.document.Document;
import qbash.memory.folder.Folder;
import qbash.runtime.storage.Sql;

/** Which documents came from imports, and from what. */
@Singleton
class ProvenanceRepository {

    /**
     * The file that a document came from.
     *
     * @param version one of the document's that has the file's content
     * @param metadata the file's, or null if it is that version's
     * @param importId the last import of a zip that had the file
     */
    record Source(
            UUID documentId,
            String digest,
            int version,
            @Nullable String metadata,
            @Nullable Integer archivedVersion,
            @Nullable UUID importId) {}

    /**
     * A document that a zip or a source had, and that is not archived.
     *
     * @param givenName the name that its file gave it
     * @param path null if that was not recorded
     * @param restored whether someone has brought it back since an import archived it
     */
    record Imported(
            UUID id,
            String name,
            int version,
            String givenName,
            @Nullable String path,
            int fileVersion,
            boolean restored) {}

    private static final String IMPORTED = """
            select id, d.name, d.version, coalesce(i.name, d.name), path, i.version, archived_version is not null
            from document d join imported i on document_id = id
            where d.folder_id = ?1 and %s and not archived order by d.name
            """;

    private final Sql sql;

    ProvenanceRepository(Sql sql) {
        this.sql = sql;
    }

    /** Of the document to which a file has given this name, whatever it is called now. */
    Optional<Source> find(FolderKey folder, String name) {
        return sql.find(Source.class, """
                select document_id, digest, i.version, i.metadata, archived_version, import_id
                from imported i join document d on id = document_id
                where document_id = any(array(
                        select document_id from imported where folder_id = ?1 and name = ?2
                        union all select id from document where folder_id = ?1 and name = ?2))
                    and coalesce(i.name, d.name) = ?2
                order by d.name = ?2 desc limit 1
                """, folder.folderId(), name);
    }

    /** Notes the file that the document now follows. {@code metadata} is null if that kind of file has none. */
    void note(Folder folder, UUID documentId, String name, String digest, int version, @Nullable JsonText metadata) {
        sql.update(
                """
                insert into imported (document_id, organization_id, folder_id, name, digest, version, metadata)
                values (?1, ?2, ?3, ?4, ?5, ?6, coalesce(nullif(?7, ''), '{}'))
                on conflict (document_id) do update set folder_id = ?3, name = ?4, digest = ?5, version = ?6,
                    metadata = coalesce(nullif(?7, ''), imported.metadata, '{}'), archived_version = null
                """,
                documentId,
                folder.organizationId(),
                folder.id(),
                name,
                digest,
                version,
                metadata == null ? "" : metadata.json());
    }

    /** Notes that a zip had the document's file. */
    void seen(UUID documentId, UUID importId, String prefix, String path) {
        sql.update(
                "update imported set import_id = ?2, prefix = ?3, path = ?4 where document_id = ?1",
                documentId,
                importId,
                prefix,
                path);
    }

    void noteMoved(UUID documentId, String name, URI address) {
        sql.update("""
                update imported set name = ?2, metadata = cast(cast(coalesce(metadata, '{}') as jsonb) || jsonb_build_object('url', cast(?3 as text)) as text)
                where document_id = ?1
                """, documentId, name, address.toString());
    }

    void noteArchived(Document document) {
        sql.update(
                "update imported set archived_version = ?2 where document_id = ?1", document.id(), document.version());
    }

    /** In order of name. */
    List<Imported> ofZips(FolderKey folder, String prefix) {
        return sql.list(Imported.class, IMPORTED.formatted("prefix = ?2"), folder.folderId(), prefix);
    }

    List<Imported> among(FolderKey folder, Collection<UUID> documentIds) {
        return sql.list(
                Imported.class,
                IMPORTED.formatted("id = any(?2)"),
                folder.folderId(),
                documentIds.toArray(UUID[]::new));
    }
}
