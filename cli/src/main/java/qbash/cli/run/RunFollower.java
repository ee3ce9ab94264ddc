package qbash.cli.run;

import static qbash.cli.api.OutageRetry.withRetries;

import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;
import qbash.contracts.run.LogPage;
import qbash.contracts.run.RunView;

/** Follows a run from the terminal. */
final class RunFollower {
    private static final Duration POLL = Duration.ofMillis(150);
    private static final Duration QUIET_WAIT = Duration.ofSeconds(5);

    private RunFollower() {}

    /** Prints its log to standard error as it comes, and returns it once it has ended. */
    static RunView follow(QbashClient api, UUID id) throws InterruptedException {
        AtomicBoolean following = new AtomicBoolean(true);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (following.get()) {
                System.err.println("The run goes on, with execution id " + id + ".");
            }
        }));
        readLog(api, id, true, line -> System.err.println(TerminalText.lines(line)));
        RunView run = withRetries(() -> api.get("/runs/" + id, RunView.class));
        following.set(false);
        return run;
    }

    static void readLog(QbashClient api, UUID id, boolean untilItEnds, Consumer<String> reader)
            throws InterruptedException {
        Instant expectedToStart = Instant.now().plus(QUIET_WAIT);
        RunPrompter prompter = new RunPrompter(api, id);
        for (long after = 0; ; ) {
            String path = "/runs/" + id + "/logs?after=" + after;
            LogPage page = withRetries(() -> api.get(path, LogPage.class));
            page.lines().forEach(reader);
            after = page.nextAfter();
            if (page.status().isWaiting() && Instant.now().isAfter(expectedToStart)) {
                System.err.println("qbash: The run is waiting for its turn, for a retry, or for a sleep to end.");
                expectedToStart = Instant.MAX;
            }
            if (page.complete() || (!untilItEnds && page.lines().isEmpty())) {
                return;
            }
            if (page.lines().isEmpty() && page.status().isFinal()) {
                System.err.println("qbash: Some of the run's log lines have not arrived yet.");
                return;
            }
            if (untilItEnds && prompter.isDue()) {
                prompter.show(withRetries(() -> api.get("/runs/" + id + "?output=false", RunView.class)));
            }
            if (page.lines().isEmpty()) {
                Thread.sleep(POLL);
            }
        }
    }
}
