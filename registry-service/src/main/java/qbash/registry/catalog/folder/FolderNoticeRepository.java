package qbash.registry.catalog.folder;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import qbash.runtime.storage.Sql;

@Singleton
class FolderNoticeRepository implements PanacheRepositoryBase<FolderNoticeRow, UUID> {
    /** A deletion is repeated for longer than a write may take, since one may have been let in just before it. */
    private static final Duration DELETION_REPEATED_FOR = Duration.ofMinutes(10);

    private final Sql sql;

    FolderNoticeRepository(Sql sql) {
        this.sql = sql;
    }

    /** An edit that has not taken the lock yet still sees the version of the change before it, so a notice counts past that. */
    FolderNoticeRow put(MemoryResource changed, boolean deleted, long organizationVersion) {
        FolderNoticeRow notice = new FolderNoticeRow(changed, deleted, organizationVersion);
        notice.version = sql.find(
                        Long.class,
                        """
                insert into folder_notice (id, organization_id, version, deleted, searchable, language, graph) values (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                on conflict (id) do update set version = greatest(excluded.version, folder_notice.version + 1),
                    deleted = excluded.deleted, searchable = excluded.searchable, language = excluded.language, noted_at = now()
                returning version
                """,
                        notice.id,
                        notice.organizationId,
                        organizationVersion,
                        deleted,
                        notice.searchable,
                        notice.language.name(),
                        notice.graph)
                .orElseThrow();
        return notice;
    }

    /** A later notice of the same folder stays. */
    void deleteHeard(FolderNoticeRow heard) {
        delete(
                "id = ?1 and version = ?2 and (deleted = false or notedAt < ?3)",
                heard.id,
                heard.version,
                Instant.now().minus(DELETION_REPEATED_FOR));
    }
}
