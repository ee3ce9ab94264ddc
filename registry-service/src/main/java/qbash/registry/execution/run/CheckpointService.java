package qbash.registry.execution.run;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import qbash.contracts.credential.Tokens;
import qbash.contracts.operation.Attempt;
import qbash.contracts.run.CheckpointMessages;
import qbash.contracts.text.StoredText;

/** Keeps what lets a later attempt go on where an earlier one stopped. Each call can be repeated. */
@Singleton
@Transactional
public class CheckpointService {

    /** A shorter sleep is not worth running the script again. */
    private static final Duration LONG_SLEEP = Duration.ofSeconds(30);

    private final RunRepository runs;
    private final CheckpointRepository stored;

    CheckpointService(RunRepository runs, CheckpointRepository stored) {
        this.runs = runs;
        this.stored = stored;
    }

    public CheckpointMessages.Stored begin(Attempt attempt, String key) {
        Run run = runs.hold(attempt);
        Optional<String> result = stored.find(run, onceKey(key));
        if (result.isEmpty()) {
            run.checkpoint(checkpoints -> checkpoints.begin(onceKey(key)));
        }
        return new CheckpointMessages.Stored(result.orElse(null));
    }

    public CheckpointMessages.Stored end(Attempt attempt, CheckpointMessages.End once) {
        Run run = runs.hold(attempt);
        String key = onceKey(once.key());
        String json = once.json();
        if (json == null) {
            run.checkpoint(checkpoints -> checkpoints.fail(key, once.inDoubt()));
        } else if (stored.find(run, key).isEmpty()) {
            stored.store(run, key, StoredText.clean(json));
            run.checkpoint(checkpoints -> checkpoints.finish(key, json.length(), once.overlapped()));
        }
        return new CheckpointMessages.Stored(null);
    }

    public CheckpointMessages.Wake sleep(Attempt attempt, CheckpointMessages.Sleep sleep) {
        Run run = runs.hold(attempt);
        Instant now = Instant.now();
        String key = "sleep " + Tokens.hash(sleep.key());
        Instant end = stored.find(run, key).map(Instant::parse).orElseGet(() -> {
            Instant wanted = now.plusMillis(Math.round(sleep.seconds() * 1000));
            run.checkpoint(Checkpoints::sleep);
            stored.store(run, key, wanted.toString());
            return wanted;
        });
        Duration left = Duration.between(now, end);
        boolean suspend = sleep.alone() && left.compareTo(LONG_SLEEP) > 0 && run.maySuspend();
        if (suspend) {
            run.checkpoint(checkpoints -> checkpoints.suspendUntil(end));
        }
        return new CheckpointMessages.Wake(left, suspend);
    }

    /** A key may be a customer's name, or hold what Postgres cannot store. */
    private static String onceKey(String key) {
        return "once " + Tokens.hash(key);
    }
}
