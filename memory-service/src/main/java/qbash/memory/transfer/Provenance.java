package qbash.memory.transfer;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import qbash.common.memory.FolderKey;
import qbash.common.storage.Sql;
import qbash.memory.document.Document;
import qbash.memory.folder.Folder;

/** Which documents came from imports, and from what. */
@Singleton
class Provenance {
    private final Sql sql;

    Provenance(Sql sql) {
        this.sql = sql;
    }

    /** Whether the document with this name is still as this very file made it. */
    boolean isFrom(FolderKey folder, String name, String digest) {
        return sql.find(UUID.class, """
                        select id from document d join imported i on document_id = id
                        where folder_id = ?1 and name = ?2 and digest = ?3 and i.version = d.version
                        """, folder.folderId(), name, digest).isPresent();
    }

    /** Whether another file of this import has given the document already. */
    boolean isTaken(Document document, UUID importId) {
        return sql.find(
                        UUID.class,
                        "select import_id from imported where document_id = ?1 and import_id = ?2",
                        document.id(),
                        importId)
                .isPresent();
    }

    void note(Folder folder, Document document, String digest) {
        sql.update("""
                insert into imported (document_id, organization_id, digest, version) values (?1, ?2, ?3, ?4)
                on conflict (document_id) do update set digest = excluded.digest, version = excluded.version
                """, document.id(), folder.organizationId(), digest, document.version());
    }

    /** Notes that a zip had a file for this name, readable or not. */
    void seen(Folder folder, String name, UUID importId, String prefix) {
        sql.update(
                "update imported set import_id = ?3, prefix = ?4 where document_id = (select id from document where folder_id = ?1 and name = ?2)",
                folder.id(),
                name,
                importId,
                prefix);
    }

    /** The documents that an earlier zip with this prefix had, and this one did not. */
    List<UUID> missing(FolderKey folder, String prefix, UUID importId) {
        return sql.list(UUID.class, """
                select id from document join imported on document_id = id
                where folder_id = ?1 and prefix = ?2 and not archived and import_id <> ?3
                """, folder.folderId(), prefix, importId);
    }
}
