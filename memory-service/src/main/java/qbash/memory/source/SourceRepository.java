package qbash.memory.source;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Tokens;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderSourceApi;
import qbash.runtime.storage.Sql;

/** When each source is due, and where its change feed has come to. Change the times under the folder's lock. */
@Singleton
public class SourceRepository {
    /** Time for whoever has added a source to correct it, or to sync it and watch. */
    private static final String FIRST_SYNC = "now() + interval '1 minute'";

    /** It is due again at {@code leasedUntil}, should its worker vanish. */
    public record DueFolder(UUID organizationId, UUID id, Instant leasedUntil) {
        public FolderKey key() {
            return new FolderKey(organizationId, id);
        }
    }

    public record Times(
            @Nullable Instant syncedAt, @Nullable Instant dueAt) {}

    private final Sql sql;

    SourceRepository(Sql sql) {
        this.sql = sql;
    }

    public Optional<DueFolder> claimDueFolder() {
        return sql.find(DueFolder.class, """
                update folder set sources_due_at = now() + interval '1 minute'
                where id = (select id from folder where sources_due_at <= now() order by sources_due_at limit 1 for no key update skip locked)
                returning organization_id, id, sources_due_at
                """);
    }

    /** Returns whether it is due. */
    public boolean define(FolderKey folder, FolderSourceApi.Plan plan) {
        return sql.find(
                        Boolean.class,
                        """
                insert into source as s values (?1, ?2, ?3, ?4, %1$s, ?5) on conflict (folder_id, name) do update
                set first_at = case when s.digest = ?4 then s.first_at else %1$s end, digest = ?4,
                    next_at = case when s.next_at <= now() and excluded.next_at is not null then s.next_at else excluded.next_at end
                returning coalesce(least(first_at, next_at) <= now(), false)
                """.formatted(FIRST_SYNC),
                        folder.folderId(),
                        plan.source().name(),
                        folder.organizationId(),
                        digestOf(plan),
                        plan.nextAt())
                .orElseThrow();
    }

    public void noteStarted(FolderKey folder, FolderSourceApi.Plan plan) {
        sql.update(
                "update source set first_at = null, next_at = ?3 where folder_id = ?1 and name = ?2",
                folder.folderId(),
                plan.source().name(),
                plan.nextAt());
    }

    public void noteSynced(FolderKey folder, String name) {
        sql.update("update source set synced_at = now() where folder_id = ?1 and name = ?2", folder.folderId(), name);
    }

    /** A source that has been removed keeps its files, in case it comes back. A notice that has come meanwhile keeps the folder due. */
    public void awaitNext(DueFolder folder, List<String> names) {
        sql.update(
                "update source set digest = '', first_at = null, next_at = null, state = null where folder_id = ?1 and name <> all(?2)",
                folder.id(),
                names.toArray(String[]::new));
        sql.update("""
                update folder set sources_due_at = (select min(least(first_at, next_at)) from source where folder_id = ?1)
                where id = ?1 and sources_due_at = ?2
                """, folder.id(), folder.leasedUntil());
    }

    public Optional<Times> times(FolderKey folder, String name) {
        return sql.find(
                Times.class,
                "select synced_at, least(first_at, next_at) from source where folder_id = ?1 and name = ?2",
                folder.folderId(),
                name);
    }

    /** An empty one, unless there is one for this very definition. */
    FileTree tree(FolderKey folder, FolderSourceApi.Plan plan) {
        return sql.find(
                        String.class,
                        "select state from source where folder_id = ?1 and name = ?2 and state_digest = ?3 and state is not null",
                        folder.folderId(),
                        plan.source().name(),
                        digestOf(plan))
                .map(state -> new JsonText(state).read(FileTree.class))
                .orElseGet(FileTree::new);
    }

    void saveTree(FolderKey folder, FolderSourceApi.Plan plan, FileTree tree) {
        sql.update(
                "update source set state = ?3, state_digest = ?4 where folder_id = ?1 and name = ?2",
                folder.folderId(),
                plan.source().name(),
                Json.text(tree),
                digestOf(plan));
    }

    private static String digestOf(FolderSourceApi.Plan plan) {
        return Tokens.hash(Json.object(plan.source()).without("schedule").toString()
                + (plan.account() == null
                        ? ""
                        : plan.account().source().id() + plan.account().url()));
    }
}
