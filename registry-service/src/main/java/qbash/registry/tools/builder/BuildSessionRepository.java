package qbash.registry.tools.builder;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Ids;
import qbash.registry.execution.run.Run;
import qbash.registry.shared.storage.WhereClause;
import qbash.runtime.concurrent.BestEffort;

/** Sessions in Postgres. */
@Singleton
class BuildSessionRepository implements PanacheRepositoryBase<BuildSession, UUID> {
    private static final int LISTED = 20;

    private final BuilderSettings settings;

    BuildSessionRepository(BuilderSettings settings) {
        this.settings = settings;
    }

    BuildSession requireOfTask(Caller caller, String id) {
        return lock(caller, id)
                .filter(session -> session.app == null)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND, "You have no session with this session_id. Leave it out to begin one."));
    }

    BuildSession requireOfApp(Caller caller, String id) {
        return lock(caller, id)
                .filter(session -> session.app != null)
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "You have no build with this build_id."));
    }

    /** So that two requests cannot each begin a turn. */
    private Optional<BuildSession> lock(Caller caller, String id) {
        return Ids.parse(id)
                .flatMap(parsed -> findByIdOptional(parsed, LockModeType.PESSIMISTIC_WRITE))
                .filter(session -> session.owner().equals(caller));
    }

    /** With no task, those about any. */
    List<BuildSession> findLatest(Caller owner, @Nullable UUID taskId) {
        WhereClause where = new WhereClause()
                .and("organizationId = ?", owner.organizationId())
                .and("personId = ?", owner.personId())
                .and("taskId = ?", taskId);
        return find(where.text() + " and app is null order by beganAt desc", where.values())
                .page(0, LISTED)
                .list();
    }

    /** With no app, one that has not saved its own yet. */
    Optional<BuildSession> findLatestOfApp(Caller owner, @Nullable UUID appId) {
        return find(
                        "organizationId = ?1 and personId = ?2 and app is not null order by beganAt desc",
                        owner.organizationId(),
                        owner.personId())
                .page(0, LISTED)
                .list()
                .stream()
                .filter(session -> Objects.equals(session.appBuild().appId(), appId))
                .findFirst();
    }

    /** For an attempt that holds its lease. */
    BuildSession ofTurn(Run run) {
        return find("runId", run.id())
                .singleResultOptional()
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "The task has been deleted."));
    }

    @Scheduled(
            every = "1h",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        BestEffort.attempt(
                "Old sessions of the builder are still there.",
                () -> QuarkusTransaction.requiringNew()
                        .run(() -> delete("beganAt < ?1", Instant.now().minus(settings.retention()))));
    }
}
