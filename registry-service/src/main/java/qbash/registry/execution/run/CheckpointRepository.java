package qbash.registry.execution.run;

import jakarta.inject.Singleton;
import java.util.Optional;
import qbash.runtime.storage.Sql;

/** The results of {@code qbash.once}, and the times at which sleeps end, for as long as their run goes on. */
@Singleton
class CheckpointRepository {

    private final Sql sql;

    CheckpointRepository(Sql sql) {
        this.sql = sql;
    }

    Optional<String> find(Run run, String key) {
        return sql.find(String.class, "select value from run_checkpoint where run_id = ?1 and key = ?2", run.id(), key);
    }

    void store(Run run, String key, String value) {
        sql.update(
                "insert into run_checkpoint values (?1, ?2, ?3, ?4)",
                run.id(),
                key,
                run.starter().organizationId(),
                value);
    }

    void deleteAll(Run run) {
        sql.update("delete from run_checkpoint where run_id = ?1", run.id());
    }
}
