package qbash.cli.folder;

import static qbash.cli.api.Patience.patiently;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Api;
import qbash.cli.api.Terminal;
import qbash.common.error.QbashException;
import qbash.common.json.Json;

@Command(
        name = "import",
        description =
                "Import Markdown, text, HTML, PDF and Word files, or a web page. Importing again updates by path.")
final class ImportCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofMillis(300);
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(2);

    @Parameters(paramLabel = "FOLDER")
    String folder;

    @Parameters(paramLabel = "SOURCE", description = "A directory, a zip, one file, or a URL.")
    String source;

    @Option(
            names = "--archive-missing",
            description = "Archive the documents that an earlier import had, and this one lacks.")
    boolean archiveMissing;

    @Option(
            names = "--prefix",
            paramLabel = "TEXT",
            description = "Put this before each name. Only what was imported with it is archived.")
    @Nullable
    String prefix;

    @Option(names = "--name", paramLabel = "NAME", description = "The document's name, for one file or page.")
    @Nullable
    String name;

    @Option(
            names = "--strip-components",
            paramLabel = "N",
            description = "Leave so many directories off the start of each path.")
    int stripComponents;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Api api = Api.connect();
        api.send("GET", FolderCommand.path(folder), null);
        ObjectNode request =
                Json.object().put("archive_missing", archiveMissing).put("strip_components", stripComponents);
        Optional.ofNullable(prefix).ifPresent(given -> request.put("prefix", given));
        Optional.ofNullable(name).ifPresent(given -> request.put("name", given));
        if (source.matches("(?i)https?://.*")) {
            return report(follow(api, begin(api, request.put("url", source))));
        }
        JsonNode file = upload(api, Path.of(source));
        // Or a copy of every document would outlast its deletion.
        Runnable discard =
                () -> api.send("DELETE", "/files/" + file.path("file_id").asText(), null);
        JsonNode begun;
        try {
            begun = begin(api, request.set("file", file));
        } catch (QbashException refusal) {
            discard.run();
            throw refusal;
        }
        JsonNode ended = follow(api, begun);
        discard.run();
        return report(ended);
    }

    private static JsonNode upload(Api api, Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return api.upload(path);
        }
        Path zip = Files.createTempFile("qbash-import-", ".zip");
        try {
            Zips.pack(path, zip);
            return api.upload(zip);
        } finally {
            Files.deleteIfExists(zip);
        }
    }

    private JsonNode begin(Api api, JsonNode request) {
        return api.post(FolderCommand.path(folder) + "/imports", request, JsonNode.class);
    }

    private JsonNode follow(Api api, JsonNode begun) throws InterruptedException {
        String path = FolderCommand.path(folder) + "/imports/"
                + begun.path("import_id").asText();
        JsonNode state = begun;
        Instant reportAt = Instant.now().plus(REPORT_INTERVAL);
        while (!state.has("finished_at")) {
            Thread.sleep(POLL);
            state = patiently(() -> api.get(path, JsonNode.class));
            if (Instant.now().isAfter(reportAt)) {
                System.err.printf(
                        "%s: %s of %s files%n", state.path("status").asText(), state.path("done"), state.path("total"));
                reportAt = Instant.now().plus(REPORT_INTERVAL);
            }
        }
        return state;
    }

    private static int report(JsonNode ended) {
        for (JsonNode failure : ended.path("failures")) {
            System.err.println(Terminal.lines(
                    failure.path("path").asText() + ": " + failure.path("error").asText()));
        }
        if (ended.has("error")) {
            throw new CommandException(ended.path("error").asText());
        }
        System.out.println(Stream.of("created", "updated", "unchanged", "archived", "skipped", "failed")
                .map(outcome -> ended.path(outcome) + " " + outcome)
                .collect(Collectors.joining(", ")));
        return ended.path("failed").asInt() == 0 ? 0 : 1;
    }
}
