package qbash.memory.transfer;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.text.StoredText;
import qbash.runtime.storage.Sql;

/** The queue of imports. A folder's go one at a time, in order. One whose worker has died is taken up where it stopped. */
@Singleton
class ImportRepository implements PanacheRepositoryBase<StoredImport, UUID> {
    /** Longer than any one file may take to fetch and to parse. */
    private static final String LEASE = "now() + interval '150 seconds'";

    private static final int SYNCS_PER_ORGANIZATION = 2;

    /** {@code attempt} fences off a worker that has lost it. */
    record Claim(
            UUID id,
            UUID organizationId,
            UUID folderId,
            UUID memberId,
            String request,
            String progress,
            int attempt,
            int interruptions) {
        FolderKey folder() {
            return new FolderKey(organizationId, folderId);
        }
    }

    private final Sql sql;

    ImportRepository(Sql sql) {
        this.sql = sql;
    }

    Optional<StoredImport> findIn(FolderKey folder, UUID id) {
        return find("id = ?1 and folderId = ?2 and organizationId = ?3", id, folder.folderId(), folder.organizationId())
                .singleResultOptional();
    }

    List<StoredImport> latest(FolderKey folder, int limit) {
        return find(
                        "folderId = ?1 and organizationId = ?2 and source is null order by createdAt desc",
                        folder.folderId(),
                        folder.organizationId())
                .page(0, limit)
                .list();
    }

    /** Newest first. */
    List<StoredImport> syncsOf(FolderKey folder, String source) {
        return list(
                "folderId = ?1 and organizationId = ?2 and source = ?3 order by createdAt desc",
                folder.folderId(),
                folder.organizationId(),
                source);
    }

    long countUnfinished(UUID organizationId) {
        return count("organizationId = ?1 and finishedAt is null and source is null", organizationId);
    }

    void deleteFinishedBefore(FolderKey folder, Instant time) {
        delete("folderId = ?1 and finishedAt < ?2", folder.folderId(), time);
    }

    /** Syncs can take hours, so they have places of their own, of which no organization gets all. */
    List<Claim> claim(int count, boolean syncs) {
        return sql.list(Claim.class, """
                update import set status = 'RUNNING', attempt = attempt + 1, leased_until = %s,
                    interruptions = interruptions + case when status = 'RUNNING' then 1 else 0 end
                where id = any(array(
                    select id from import next where finished_at is null and (leased_until is null or leased_until < now())
                    and not exists (select from import where folder_id = next.folder_id and finished_at is null and created_at < next.created_at)
                        and (source is not null) = ?2
                        and (not ?2 or (select count(*) from import where organization_id = next.organization_id
                            and finished_at is null and source is not null and leased_until > now()) < ?3)
                    order by created_at limit ?1 for update skip locked))
                returning id, organization_id, folder_id, member_id, request, progress, attempt, interruptions
                """.formatted(LEASE), count, syncs, SYNCS_PER_ORGANIZATION);
    }

    /** Fails, and with it the transaction around it, if the import is another worker's or its folder is gone. */
    void save(Claim claim, ImportView.Status status, ImportProgress progress) {
        int saved = sql.update(
                "update import set status = ?3, progress = ?4, leased_until = %s, finished_at = case when ?3 <> 'RUNNING' then now() end where id = ?1 and attempt = ?2"
                        .formatted(LEASE),
                claim.id(),
                claim.attempt(),
                status.name(),
                Json.text(progress));
        if (saved == 0) {
            throw new QbashException(ErrorCode.LEASE_LOST, "It has been taken over, or its folder deleted.");
        }
    }

    void renew(Claim claim) {
        sql.update(
                "update import set leased_until = %s where id = ?1 and attempt = ?2".formatted(LEASE),
                claim.id(),
                claim.attempt());
    }

    /** Takes the import from its worker, for the next to go on after a pause. {@code counted} makes that an interruption. */
    void requeue(Claim claim, Duration pause, boolean counted) {
        sql.update("""
                update import set status = 'QUEUED', attempt = attempt + 1, interruptions = interruptions + ?3,
                    leased_until = now() + ?4 * interval '1 second'
                where id = ?1 and attempt = ?2 and finished_at is null
                """, claim.id(), claim.attempt(), counted ? 1 : 0, pause.toSeconds());
    }

    /** Keeps the progress that was last committed. */
    void fail(Claim claim, String reason) {
        sql.update("""
                update import set status = 'FAILED', finished_at = now(),
                    progress = cast(jsonb_set(cast(progress as jsonb), '{error}', to_jsonb(cast(?3 as text))) as text)
                where id = ?1 and attempt = ?2
                """, claim.id(), claim.attempt(), StoredText.clean(reason));
    }
}
