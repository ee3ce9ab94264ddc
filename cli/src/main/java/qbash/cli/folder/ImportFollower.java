package qbash.cli.folder;

import static qbash.cli.api.OutageRetry.withRetries;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;

/** Waits for a folder's imports and syncs, and says what they did. */
final class ImportFollower {
    static final String WOULD_ARCHIVE = "would_archive";

    private static final Duration POLL = Duration.ofMillis(300);
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(2);

    private final QbashClient api;
    private final String folder;

    ImportFollower(QbashClient api, String folder) {
        this.api = api;
        this.folder = folder;
    }

    /** Returns it as it ended. */
    JsonNode follow(JsonNode begun) throws InterruptedException {
        JsonNode state = begun;
        Instant reportAt = Instant.now().plus(REPORT_INTERVAL);
        while (!state.has("finished_at")) {
            Thread.sleep(POLL);
            state = withRetries(() -> api.get(pathOf(begun), JsonNode.class));
            if (Instant.now().isAfter(reportAt)) {
                System.err.printf(
                        "%s: %s of %s files%n", state.path("status").asText(), state.path("done"), state.path("total"));
                reportAt = Instant.now().plus(REPORT_INTERVAL);
            }
        }
        return state;
    }

    private String pathOf(JsonNode job) {
        return FolderCommand.path(folder) + "/imports/" + job.path("import_id").asText();
    }

    void printChanges(JsonNode ended) throws InterruptedException {
        JsonNode page = ended;
        while (true) {
            for (JsonNode change : page.path("changes")) {
                System.err.println(TerminalText.oneLine("%s: %s%s"
                        .formatted(
                                change.path("outcome").asText().replace('_', ' '),
                                change.path("name").asText(),
                                change.has("reason")
                                        ? " (" + change.get("reason").asText() + ")"
                                        : "")));
            }
            if (!page.has("cursor")) {
                return;
            }
            String next = pathOf(ended) + "?cursor=" + page.get("cursor").asText();
            page = withRetries(() -> api.get(next, JsonNode.class));
        }
    }

    static void printProblems(JsonNode ended) {
        ended.path("warnings").forEach(warning -> printProblem(warning, "warning"));
        ended.path("failures").forEach(failure -> printProblem(failure, "error"));
        if (ended.path("conflicts").asInt() > 0) {
            System.err.println(
                    "To settle a conflict, add --overwrite NAME. The document takes its file's version, or is archived if its file is gone. Its history keeps the other version.");
        }
    }

    private static void printProblem(JsonNode problem, String key) {
        System.err.println(TerminalText.lines(
                problem.path("path").asText() + ": " + problem.path(key).asText()));
    }

    static String counts(JsonNode ended) {
        return Stream.concat(
                        Stream.of("created", "updated", "unchanged", "archived", "skipped", "failed"),
                        Stream.of("kept", "conflicts")
                                .filter(outcome -> ended.path(outcome).asInt() > 0))
                .map(outcome -> ended.path(outcome) + " " + outcome.replace("conflicts", "in conflict"))
                .collect(Collectors.joining(", "));
    }

    static boolean isClean(JsonNode ended) {
        return !ended.has("error")
                && ended.path("failed").asInt() + ended.path("conflicts").asInt() == 0;
    }
}
