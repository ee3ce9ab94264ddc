package qbash.runner.attempt;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import qbash.contracts.event.RunEvent;
import qbash.contracts.operation.Attempt;
import qbash.contracts.text.StoredText;

/** An attempt's log lines: cut to their limits, numbered, and sent in batches. */
final class AttemptLog {
    static final int NO_LINES = -1;

    /** In characters. Even with every one escaped, a batch stays under Kafka's 1 MB record. */
    private static final int BATCH_SIZE = 100_000;

    private final Attempt attempt;
    private final int maxLines;
    private final int maxLineBytes;
    private final SecretMask secrets;
    private final Consumer<RunEvent.Logged> publish;
    private final List<String> batch = new ArrayList<>();
    private int batchSize;
    private int count;

    /** @param maxLines {@link #NO_LINES} for not even the notice */
    AttemptLog(Attempt attempt, int maxLines, int maxLineBytes, SecretMask secrets, Consumer<RunEvent.Logged> publish) {
        this.secrets = secrets;
        this.attempt = attempt;
        this.maxLines = maxLines;
        this.maxLineBytes = maxLineBytes;
        this.publish = publish;
    }

    synchronized void add(String text) {
        if (count > maxLines) {
            return;
        }
        String line = count < maxLines
                ? StoredText.clean(secrets.applyToLine(text), maxLineBytes)
                : "The log has reached its limit of %d lines. The rest is dropped, and the run goes on."
                        .formatted(maxLines);
        batch.add(line);
        count++;
        batchSize += line.length() + 1;
        if (batchSize >= BATCH_SIZE) {
            flush();
        }
    }

    /** Sends what is waiting, and returns how many lines there have been. */
    synchronized int flush() {
        if (!batch.isEmpty()) {
            publish.accept(new RunEvent.Logged(
                    attempt.runId(), attempt.number(), count - batch.size() + 1, List.copyOf(batch)));
            batch.clear();
            batchSize = 0;
        }
        return count;
    }
}
