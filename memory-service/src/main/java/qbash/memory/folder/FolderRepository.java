package qbash.memory.folder;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.memory.FolderNotice;
import qbash.runtime.storage.Sql;

/** A folder's row comes to be with its first write. Writers take turns by locking it, so none loses another's change. */
@Singleton
public class FolderRepository {
    private static final String ALL = "select id, organization_id, searchable, documents, words, language from folder";
    private static final String SELECT = ALL + " where id = ?1 and organization_id = ?2";

    /** The event that the work of a locked transaction is done, and about to be committed. */
    public record BeforeCommit(Folder folder) {}

    private final Sql sql;
    private final Event<BeforeCommit> beforeCommit;

    /** Those who wait here hold no connection. */
    private final LoadingCache<UUID, ReentrantLock> queues =
            Caffeine.newBuilder().weakValues().build(_ -> new ReentrantLock(true));

    private final LoadingCache<UUID, ReentrantLock> longQueues =
            Caffeine.newBuilder().weakValues().build(_ -> new ReentrantLock(true));

    FolderRepository(Sql sql, Event<BeforeCommit> beforeCommit) {
        this.beforeCommit = beforeCommit;
        this.sql = sql;
    }

    public Optional<Folder> find(FolderKey key) {
        return sql.find(Folder.class, SELECT, key.folderId(), key.organizationId());
    }

    /** Of every organization, those that have some vectors. */
    public List<Folder> embedded() {
        return sql.list(
                Folder.class,
                ALL
                        + " where searchable and exists (select from embedding where folder_id = folder.id and model is not null)");
    }

    /** Does the work in one transaction, while nothing else changes the folder. */
    public <T> T withLock(FolderKey key, Function<Folder, T> work) {
        ReentrantLock queue = queues.get(key.folderId());
        queue.lock();
        try {
            return QuarkusTransaction.requiringNew().call(() -> {
                Folder folder = lock(key);
                T result = work.apply(folder);
                beforeCommit.fire(new BeforeCommit(folder));
                return result;
            });
        } finally {
            queue.unlock();
        }
    }

    /** Transactions that handle much text queue among themselves first, so that a short one waits for one of them at most. */
    public <T> T withLock(FolderKey key, boolean isLong, Function<Folder, T> work) {
        if (!isLong) {
            return withLock(key, work);
        }
        ReentrantLock queue = longQueues.get(key.folderId());
        queue.lock();
        try {
            return withLock(key, work);
        } finally {
            queue.unlock();
        }
    }

    public int nextNumber(Folder folder) {
        return sql.find(
                        Integer.class,
                        "update folder set last_number = last_number + 1 where id = ?1 returning last_number",
                        folder.id())
                .orElseThrow();
    }

    /** False if the notice has been overtaken. */
    public boolean applyNotice(Folder folder, FolderNotice notice) {
        return sql.update(
                        "update folder set searchable = ?2, language = ?3, told_at = ?4, sources_due_at = now() where id = ?1 and told_at <= ?4",
                        folder.id(),
                        notice.searchable(),
                        notice.language().name(),
                        notice.version())
                > 0;
    }

    /** With its documents, and all that was made of them. */
    public void delete(Folder folder) {
        sql.updateInBulk("delete from folder where id = ?1", folder.id());
    }

    private Folder lock(FolderKey key) {
        Supplier<Optional<Folder>> locked =
                () -> sql.find(Folder.class, SELECT + " for no key update", key.folderId(), key.organizationId());
        return locked.get()
                .or(() -> {
                    sql.update(
                            "insert into folder (id, organization_id) values (?1, ?2) on conflict do nothing",
                            key.folderId(),
                            key.organizationId());
                    return locked.get();
                })
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "There is no such folder."));
    }
}
