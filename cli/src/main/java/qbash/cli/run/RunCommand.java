package qbash.cli.run;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Api;
import qbash.common.error.QbashException;
import qbash.common.run.LogPage;
import qbash.common.run.RunView;

@Command(
        name = "run",
        description = "Run a task. Its log goes to standard error as it comes, and its output to standard output.")
public final class RunCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofMillis(150);
    private static final Duration QUIET_WAIT = Duration.ofSeconds(5);
    private static final Duration OUTAGE_PATIENCE = Duration.ofMinutes(2);

    @Parameters(paramLabel = "TASK", description = "Its name in the manifest, or its id.")
    private String task;

    @Option(
            names = {"-i", "--input"},
            paramLabel = "KEY=VALUE",
            description = "An input. Give JSON for one that is not text.")
    private Map<String, String> inputs = new LinkedHashMap<>();

    private volatile boolean following;

    @Override
    public Integer call() throws InterruptedException {
        Api api = Api.connect();
        UUID id = api.post("/tasks/" + Api.segment(task) + "/runs", Map.of("inputs", inputs), RunView.class)
                .executionId();
        following = true;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (following) {
                System.err.println("The run goes on, with execution id " + id + ".");
            }
        }));
        printLog(api, id);
        RunView run = patiently(() -> api.get("/runs/" + id, RunView.class));
        following = false;
        if (run.error() != null) {
            throw new CommandException(run.error().message());
        }
        if (run.output() != null) {
            System.out.println(run.output().display());
        }
        return 0;
    }

    private static void printLog(Api api, UUID id) throws InterruptedException {
        Instant expectedToStart = Instant.now().plus(QUIET_WAIT);
        for (long after = 0; ; ) {
            String path = "/runs/" + id + "/logs?after=" + after;
            LogPage page = patiently(() -> api.get(path, LogPage.class));
            page.lines().forEach(System.err::println);
            after = page.nextAfter();
            if (page.status().isWaiting() && Instant.now().isAfter(expectedToStart)) {
                System.err.println("qbash: The run is waiting for a free runner.");
                expectedToStart = Instant.MAX;
            }
            if (page.complete()) {
                return;
            }
            if (page.lines().isEmpty() && page.status().isFinal()) {
                System.err.println("qbash: Some of the run's log lines have not arrived yet.");
                return;
            }
            if (page.lines().isEmpty()) {
                Thread.sleep(POLL);
            }
        }
    }

    /** A run outlives a restart of the services, so following it does too. */
    private static <T> T patiently(Supplier<T> read) throws InterruptedException {
        Instant deadline = Instant.now().plus(OUTAGE_PATIENCE);
        for (boolean told = false; ; told = true) {
            try {
                return read.get();
            } catch (QbashException failure) {
                if (!failure.code().isOutage() || Instant.now().isAfter(deadline)) {
                    throw failure;
                }
                if (!told) {
                    System.err.println("qbash: " + failure.getMessage() + " Waiting for it to come back.");
                }
                Thread.sleep(Duration.ofSeconds(1));
            }
        }
    }
}
