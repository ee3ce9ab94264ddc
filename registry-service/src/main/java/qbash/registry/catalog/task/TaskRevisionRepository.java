package qbash.registry.catalog.task;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.Hibernate;

@Singleton
public class TaskRevisionRepository implements PanacheRepositoryBase<TaskRevision, UUID> {
    private static final int CACHED_CHARACTERS = 16 << 20;
    private static final int CHARACTERS_BESIDE_A_SCRIPT = 16 << 10;

    record Summary(int number, UUID authorId, Instant createdAt) {}

    private final Cache<UUID, TaskRevision> cache = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((UUID _, TaskRevision revision) -> CHARACTERS_BESIDE_A_SCRIPT + revision.length())
            .build();

    /** Revisions never change, and every step of a run needs its own. */
    public TaskRevision findCached(UUID id) {
        TaskRevision known = cache.getIfPresent(id);
        if (known != null) {
            return known;
        }
        TaskRevision read = Hibernate.unproxy(findById(id), TaskRevision.class);
        cache.put(id, read);
        return read;
    }

    public Optional<TaskRevision> findByNumber(Task task, int number) {
        return find("taskId = ?1 and number = ?2", task.id(), number).singleResultOptional();
    }

    /** Newest first, and without their scripts. */
    List<Summary> findSummaries(Task task, int beforeNumber, int limit) {
        return find(
                        "select number, authorId, createdAt from TaskRevision where taskId = ?1 and number < ?2 order by number desc",
                        task.id(),
                        beforeNumber)
                .project(Summary.class)
                .page(0, limit)
                .list();
    }
}
