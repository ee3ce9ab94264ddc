package qbash.cli.folder;

import static java.util.Objects.requireNonNullElse;
import static qbash.cli.folder.ImportFollower.WOULD_ARCHIVE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.QbashClient;
import qbash.contracts.error.QbashException;

@Command(
        name = "import",
        description =
                "Import Markdown, text, source code, HTML, PDF and Office files, or a web page. Importing again updates by path, and keeps what people wrote.")
final class ImportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FOLDER")
    String folder;

    @Parameters(paramLabel = "SOURCE", description = "A directory, a zip, one file, or a URL.")
    String source;

    @Option(
            names = "--archive-missing",
            description = "Archive the documents that an earlier import had, and this one lacks.")
    boolean archiveMissing;

    @Mixin
    OverwriteOptions options;

    @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
    boolean dryRun;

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

    private boolean declined;

    @Override
    public Integer call() throws IOException, InterruptedException {
        QbashClient api = QbashClient.connect();
        api.send("GET", FolderCommand.path(folder), null);
        ImportFollower follower = new ImportFollower(api, folder);
        ObjectNode request = options.toRequest()
                .put("archive_missing", archiveMissing)
                .put("strip_components", stripComponents)
                .put("dry_run", dryRun);
        Optional.ofNullable(prefix).ifPresent(given -> request.put("prefix", given));
        Optional.ofNullable(name).ifPresent(given -> request.put("name", given));
        if (source.matches("(?i)https?://.*")) {
            return report(follower, follower.follow(begin(api, request.put("url", source))));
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
        JsonNode ended = follower.follow(begun);
        if (ended.has(WOULD_ARCHIVE) && confirmsArchiving(follower, ended)) {
            ended = follower.follow(begin(api, request.set("max_archived", ended.get(WOULD_ARCHIVE))));
        }
        discard.run();
        return report(follower, ended);
    }

    /** Only a person at a terminal can. */
    @SuppressWarnings("SystemConsoleNull") // since JDK 25 it is null again when there is no terminal
    private boolean confirmsArchiving(ImportFollower follower, JsonNode refused) throws InterruptedException {
        Console terminal = System.console();
        if (terminal == null) {
            return false;
        }
        follower.printChanges(refused);
        String answer = terminal.readLine("Archive these %s documents? [y/N] ", refused.get(WOULD_ARCHIVE));
        declined = answer == null || !answer.strip().matches("(?i)y(es)?");
        return !declined;
    }

    private static JsonNode upload(QbashClient api, Path path) throws IOException {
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

    private JsonNode begin(QbashClient api, JsonNode request) {
        return api.post(FolderCommand.path(folder) + "/imports", request, JsonNode.class);
    }

    private int report(ImportFollower follower, JsonNode ended) throws InterruptedException {
        if (declined) {
            throw new CommandException("Nothing was changed.");
        }
        follower.printChanges(ended);
        if (ended.has(WOULD_ARCHIVE)) {
            throw new CommandException(
                    "Nothing was changed, since this would archive %1$s documents. If it is the right directory, add --max-archived %1$s."
                            .formatted(ended.get(WOULD_ARCHIVE)));
        }
        ImportFollower.printProblems(ended);
        if (ended.has("error")) {
            throw new CommandException(ended.path("error").asText());
        }
        if (dryRun && archivesTooMany(ended)) {
            System.err.printf(
                    "A real import asks before it archives so many documents. To confirm that beforehand, add --max-archived %s.%n",
                    ended.path("archived"));
        }
        System.out.println(ImportFollower.counts(ended) + (dryRun ? " (a dry run, so nothing was changed)" : ""));
        return ImportFollower.isClean(ended) ? 0 : 1;
    }

    /** By default, an import may archive as many documents as it keeps. It keeps at most one for each file that is not new. */
    private boolean archivesTooMany(JsonNode dryRunResult) {
        int mostKept = dryRunResult.path("total").asInt()
                - dryRunResult.path("created").asInt();
        return dryRunResult.path("archived").asInt() > requireNonNullElse(options.maxArchived, mostKept);
    }
}
