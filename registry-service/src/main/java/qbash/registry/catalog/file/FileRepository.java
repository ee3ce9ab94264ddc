package qbash.registry.catalog.file;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.registry.shared.storage.TextPartRepository;
import qbash.runtime.storage.Sql;

/** The parts of a file are no entities, so that a session never holds on to their bytes. */
@Singleton
class FileRepository implements PanacheRepositoryBase<FileRow, UUID> {
    private static final String UNEXPIRED = "(expiresAt is null or expiresAt > ?1) and ";

    record Usage(long files, long bytes) {}

    private final Sql sql;
    private final TextPartRepository texts;

    FileRepository(Sql sql) {
        this.sql = sql;
        this.texts = new TextPartRepository(sql, "file_text_part");
    }

    Optional<FileRow> findComplete(UUID id) {
        return find(UNEXPIRED + "id = ?2 and complete = true", Instant.now(), id)
                .singleResultOptional();
    }

    Optional<FileRow> lockIncomplete(UUID id) {
        return find(UNEXPIRED + "id = ?2 and complete = false", Instant.now(), id)
                .withLock(LockModeType.PESSIMISTIC_WRITE)
                .singleResultOptional();
    }

    List<FileRow> findCompleteOfRun(UUID runId) {
        return list(UNEXPIRED + "runId = ?2 and complete = true order by createdAt, name", Instant.now(), runId);
    }

    /** For a run that has a file. */
    Usage usageOfRun(UUID runId) {
        return find("select count(*), sum(f.size) from FileRow f where f.runId = ?1", runId)
                .project(Usage.class)
                .singleResult();
    }

    long bytesOf(UUID organizationId) {
        return find(
                        "select coalesce(sum(f.size), 0) from FileRow f where " + UNEXPIRED + "organizationId = ?2",
                        Instant.now(),
                        organizationId)
                .project(Long.class)
                .singleResult();
    }

    void expireWithRun(UUID runId, Instant at) {
        update("expiresAt = ?1 where runId = ?2", at, runId);
    }

    int deleteSomeExpired() {
        return sql.update("delete from file where id in (select id from file where expires_at < now() limit 20)");
    }

    void appendPart(StoredFile file, byte[] part) {
        sql.update(
                "insert into file_part values (?1, ?2, ?3, ?4)", file.id(), file.size(), file.organizationId(), part);
    }

    Optional<byte[]> findPart(StoredFile file, long position) {
        return sql.find(
                byte[].class, "select bytes from file_part where file_id = ?1 and position = ?2", file.id(), position);
    }

    TextPartRepository texts() {
        return texts;
    }
}
