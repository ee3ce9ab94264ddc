package qbash.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.EditReport;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.run.RunView;

@Command(
        name = "task",
        description = "List, test, publish, export and import tasks, and look into their runs, revisions and triggers.")
public final class TaskCommand {
    private static final String TASK = "TASK";
    private static final String RUN = "EXECUTION_ID";

    @Command(description = "List those that you may run.")
    void list(@Mixin Output output) {
        output.table(
                QbashClient.connect().list("/tasks?limit=1000"),
                "name",
                "kind",
                "status",
                "revision",
                "draft_revision",
                "owner");
    }

    @Command(
            description =
                    "Run its tests in qbash, those of its draft revision if it has one. pytest's report goes to standard error, and each result to standard output.")
    void test(@Parameters(paramLabel = TASK) String task, @Mixin Output output) throws InterruptedException {
        QbashClient api = QbashClient.connect();
        RunView run = RunFollower.follow(
                api, api.post(path(task) + "/tests", Map.of(), RunView.class).executionId());
        if (run.output() != null) {
            output.table(
                    asList(Json.read(run.output().json().getBytes(UTF_8), JsonNode.class)
                            .path("tests")),
                    "outcome",
                    "name");
        }
        if (run.error() != null) {
            throw new CommandException(run.error().message());
        }
    }

    @Command(description = "Give callers its draft revision, if the tests pass.")
    void publish(
            @Parameters(paramLabel = TASK) String task,
            @Option(names = "--skip-tests", description = "Publish it without running them.") boolean skipTests) {
        report(QbashClient.connect().post(path(task) + "/publish?skip_tests=" + skipTests, Map.of(), JsonNode.class));
    }

    @Command(description = "Go back to the revision that callers had before.")
    void rollback(@Parameters(paramLabel = TASK) String task) {
        report(QbashClient.connect().post(path(task) + "/rollback", Map.of(), JsonNode.class));
    }

    @Command(description = "Discard its draft revision.")
    void discard(@Parameters(paramLabel = TASK) String task) {
        report(Json.read(QbashClient.connect().send("DELETE", path(task) + "/draft", null), JsonNode.class));
    }

    @Command(description = "List its latest 100 revisions.")
    void revisions(@Parameters(paramLabel = TASK) String task, @Mixin Output output) {
        output.table(
                QbashClient.connect().get(path(task) + "/revisions", JsonNode.class),
                "number",
                "author",
                "created_at",
                "published");
    }

    @Command(description = "Show what a revision changed.")
    void diff(
            @Parameters(paramLabel = TASK) String task,
            @Parameters(
                            paramLabel = "REVISION",
                            arity = "0..1",
                            description = "By default, the draft revision, or else the published one.")
                    @Nullable
                    Integer number,
            @Option(
                            names = "--from",
                            paramLabel = "REVISION",
                            description = "By default, the last one before it that was published.")
                    @Nullable
                    Integer from,
            @Mixin Output output) {
        QbashClient api = QbashClient.connect();
        int shown = requireNonNullElseGet(number, () -> newestRevision(api.get(path(task), JsonNode.class)));
        JsonNode diff = api.get(
                "%s/revisions/%d/diff%s".formatted(path(task), shown, from == null ? "" : "?from=" + from),
                JsonNode.class);
        output.print(
                diff,
                () -> System.out.print(TerminalText.result(diff.path("diff").asText())));
    }

    @Command(description = "Save an earlier revision again, as the newest.")
    void restore(
            @Parameters(paramLabel = TASK) String task,
            @Parameters(paramLabel = "REVISION") int number,
            @Option(names = "--draft", description = "As its draft revision, which callers do not get.")
                    boolean draft) {
        report(QbashClient.connect()
                .post(
                        "%s/revisions/%d/restore?draft=%s".formatted(path(task), number, draft),
                        Map.of(),
                        JsonNode.class));
    }

    @Command(description = "List its latest 100 runs.")
    void runs(@Parameters(paramLabel = TASK) String task, @Mixin Output output) {
        output.table(
                QbashClient.connect().get("/runs?task=" + QbashClient.segment(task), JsonNode.class),
                "execution_id",
                "status",
                "origin/cause",
                "revision",
                "attempts",
                "created_at");
    }

    @Command(description = "Print a run's log.")
    void logs(
            @Parameters(paramLabel = RUN) UUID id,
            @Option(
                            names = {"-f", "--follow"},
                            description = "Go on until the run ends.")
                    boolean follow,
            @Mixin Output output)
            throws InterruptedException {
        ObjectNode log = Json.object();
        ArrayNode lines = log.putArray("lines");
        RunFollower.readLog(
                QbashClient.connect(),
                id,
                follow,
                output.isJson() ? lines::add : line -> System.out.println(TerminalText.result(line)));
        output.print(log, () -> {});
    }

    @Command(description = "List a run's first 1,000 steps.")
    void steps(@Parameters(paramLabel = RUN) UUID id, @Mixin Output output) {
        output.table(
                QbashClient.connect().get("/runs/" + id + "/steps?values=false&limit=1000", JsonNode.class),
                "number",
                "parent",
                "status",
                "name",
                "error");
    }

    @Command(description = "Run it again with the inputs of one of its runs, and follow that as `run` does.")
    void rerun(
            @Parameters(paramLabel = RUN) UUID id,
            @Option(names = "--revision", paramLabel = "N", description = "By default, the published one.") @Nullable
                    Integer revision,
            @Mixin Output output)
            throws InterruptedException {
        QbashClient api = QbashClient.connect();
        RunView started = api.post(
                "/runs/" + id + "/rerun",
                Json.object().put("revision", revision).removeNulls(),
                RunView.class);
        RunReport.print(RunFollower.follow(api, started.executionId()), output);
    }

    @Command(description = "Stop a run.")
    void stop(@Parameters(paramLabel = RUN) UUID id) {
        System.out.println(QbashClient.connect()
                .post("/runs/" + id + "/stop", Map.of(), JsonNode.class)
                .path("status")
                .asText());
    }

    @Command(description = "Print what it keeps in qbash.state, or replace that.")
    void state(
            @Parameters(paramLabel = TASK) String task,
            @Option(names = "--set", paramLabel = "JSON", description = "An object. {} clears the state.") @Nullable
                    String wanted,
            @Mixin Output output) {
        QbashClient api = QbashClient.connect();
        if (wanted == null) {
            JsonNode state = api.get(path(task) + "/state", JsonNode.class);
            output.print(state, () -> System.out.println(TerminalText.result(state.toString())));
        } else {
            var _ = api.send("PUT", path(task) + "/state", HttpRequest.BodyPublishers.ofString(wanted), Map.of());
        }
    }

    @Command(description = "List its triggers, with their addresses and next ticks.")
    void triggers(@Parameters(paramLabel = TASK) String task, @Mixin Output output) {
        JsonNode found = QbashClient.connect().get(path(task), JsonNode.class);
        if (!found.has("trigger_states")) {
            throw new CommandException("Only a task's editors can see its triggers.");
        }
        output.table(asList(found.path("trigger_states")), "name", "type", "state", "next_at", "url");
    }

    @Command(
            name = "new-address",
            description = "Give a webhook a new address, and print it. The old one stops working.")
    void newAddress(
            @Parameters(paramLabel = TASK) String task,
            @Parameters(
                            paramLabel = "WEBHOOK",
                            arity = "0..1",
                            defaultValue = "webhook",
                            description = "The trigger's name, if it has one.")
                    String webhook) {
        String route = "%s/webhooks/%s/new-address".formatted(path(task), QbashClient.segment(webhook));
        System.out.println(QbashClient.connect()
                .post(route, Map.of(), JsonNode.class)
                .path("url")
                .asText());
    }

    @Command(description = "Print it as JSON, with the accounts, folders, guardrails and tasks that it uses.")
    void export(
            @Parameters(paramLabel = TASK) String task,
            @Option(
                            names = "--include-credentials",
                            description = "Also secrets' values and accounts' whole connections, in plain text.")
                    boolean withCredentials,
            @Option(names = "--no-documents", description = "Leave its folders empty.") boolean noDocuments) {
        JsonNode bundle = QbashClient.connect()
                .get(
                        "%s/export?include_credentials=%s&documents=%s"
                                .formatted(path(task), withCredentials, !noDocuments),
                        JsonNode.class);
        System.out.println(TerminalText.result(bundle.toPrettyString()));
        warnOfLeftOut(bundle);
    }

    @Command(name = "import", description = "Make what `task export` printed. It changes nothing that is here already.")
    void importBundle(
            @Parameters(paramLabel = "FILE") Path file,
            @Option(
                            names = "--use-existing",
                            description = "Where one of its names is taken, use what is here. That includes secrets.")
                    boolean useExisting,
            @Option(names = "--dry-run", description = "Only show what would be made.") boolean dryRun)
            throws IOException {
        JsonNode report = QbashClient.connect()
                .post(
                        "/manifest/import?use_existing=%s&dry_run=%s".formatted(useExisting, dryRun),
                        Json.read(Files.readAllBytes(file), JsonNode.class),
                        JsonNode.class);
        Json.convert(report, EditReport.class)
                .print(warnings -> warnings.stream().map(Violation::detail).toList());
        warnOfLeftOut(report);
    }

    private static void warnOfLeftOut(JsonNode answer) {
        answer.path("left_out").forEach(line -> System.err.println("warning: " + TerminalText.oneLine(line.asText())));
    }

    private static void report(JsonNode saved) {
        saved.path("warnings")
                .forEach(warning -> System.err.println("warning: "
                        + TerminalText.oneLine(warning.path("detail").asText())));
        System.out.printf(
                "It is now at revision %s%s.%n",
                saved.path("revision"),
                saved.has("draft_revision") ? ", with the draft revision " + saved.get("draft_revision") : "");
    }

    private static int newestRevision(JsonNode task) {
        return task.path("draft_revision").asInt(task.path("revision").asInt());
    }

    private static String path(String task) {
        return "/tasks/" + QbashClient.segment(task);
    }

    private static JsonNode asList(JsonNode items) {
        return Json.object().set("results", items);
    }
}
