package qbash.memory.transfer;

import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.FolderKey;
import qbash.runtime.storage.Sql;

/** Each file of a source, as the last sync saw it. */
@Singleton
class SyncedFileRepository {
    /**
     * @param name the one that it gives its document
     * @param error why this revision cannot be read
     * @param importId the sync that wrote this
     */
    @SuppressWarnings("ArrayRecordComponent") // rows are never compared
    record Row(
            String path,
            String key,
            String revision,
            String url,
            String[] links,
            String name,
            @Nullable UUID documentId,
            @Nullable String error,
            UUID importId) {}

    private final Sql sql;

    SyncedFileRepository(Sql sql) {
        this.sql = sql;
    }

    List<Row> list(FolderKey folder, String source) {
        return sql.list(Row.class, """
                select path, key, revision, url, links, name, document_id, error, import_id from synced_file
                where folder_id = ?1 and source = ?2 order by path
                """, folder.folderId(), source);
    }

    void put(FolderKey folder, String source, Row file) {
        sql.update(
                """
                insert into synced_file values (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
                on conflict (folder_id, source, path) do update set key = ?5, revision = ?6, url = ?7, links = ?8, name = ?9,
                    document_id = coalesce(excluded.document_id, synced_file.document_id), error = ?11, import_id = ?12
                """,
                folder.folderId(),
                source,
                file.path(),
                folder.organizationId(),
                file.key(),
                file.revision(),
                file.url(),
                file.links(),
                file.name(),
                file.documentId(),
                file.error(),
                file.importId());
    }

    void delete(FolderKey folder, String source, Collection<String> paths) {
        sql.update(
                "delete from synced_file where folder_id = ?1 and source = ?2 and path = any(?3)",
                folder.folderId(),
                source,
                paths.toArray(String[]::new));
    }
}
