package qbash.cli.folder;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;

@Command(
        name = "folder",
        description = "Fill, sync, search and export memory folders.",
        subcommands = {ImportCommand.class, SyncCommand.class})
public final class FolderCommand {
    @Command(description = "List those that you may read.")
    void list(@Mixin Output output) {
        output.table(QbashClient.connect().list("/folders?limit=1000"), "name", "owner", "permission", "updated_at");
    }

    @Command(description = "List what a folder follows, with the latest sync of each.")
    void sources(@Parameters(paramLabel = "FOLDER") String folder, @Mixin Output output) {
        output.table(
                QbashClient.connect().list(path(folder) + "/sources"),
                "name",
                "kind",
                "synced_at",
                "next_at",
                "latest/status",
                "latest/failed",
                "latest/error");
    }

    @Command(description = "Print the lines that match a regular expression, each with its document and line number.")
    void grep(
            @Parameters(paramLabel = "FOLDER") String folder,
            @Parameters(paramLabel = "PATTERN") String pattern,
            @Mixin Output output) {
        JsonNode lines = QbashClient.connect().list(path(folder) + "/grep?pattern=" + QbashClient.segment(pattern));
        output.print(
                lines,
                () -> lines.path("results")
                        .forEach(line -> System.out.println(TerminalText.lines("%s:%s:%s"
                                .formatted(
                                        line.path("name").asText(),
                                        line.path("line"),
                                        line.path("text").asText())))));
    }

    @Command(description = "Search a folder, and print each document's name and the passage that matched.")
    void search(
            @Parameters(paramLabel = "FOLDER") String folder,
            @Parameters(paramLabel = "QUERY") String query,
            @Option(names = "--by-meaning", description = "By meaning as well as by words.") boolean byMeaning,
            @Option(names = "--limit", defaultValue = "10", paramLabel = "N") int limit,
            @Mixin Output output) {
        String route = "%s/%s?query=%s&limit=%d"
                .formatted(path(folder), byMeaning ? "vector-search" : "search", QbashClient.segment(query), limit);
        JsonNode hits = QbashClient.connect().get(route, JsonNode.class);
        output.print(
                hits,
                () -> hits.path("results").forEach(hit -> {
                    System.out.println(TerminalText.lines(hit.path("name").asText()));
                    System.out.println(
                            TerminalText.lines(hit.path("excerpt").asText()).indent(4));
                }));
    }

    @Command(description = "Say how many documents a folder has, and how many wait to be searchable by meaning.")
    void status(@Parameters(paramLabel = "FOLDER") String folder, @Mixin Output output) {
        JsonNode status = QbashClient.connect().get(path(folder) + "/status", JsonNode.class);
        output.print(status, () -> {
            System.out.printf(
                    "documents: %s%nwaiting to be indexed: %s%n", status.path("documents"), status.path("indexing"));
            if (status.has("indexing_error")) {
                System.out.println(status.path("indexing_error").asText());
            }
        });
    }

    @Command(description = "Write a folder's documents as Markdown files, which import again unchanged.")
    void export(
            @Parameters(paramLabel = "FOLDER") String folder,
            @Parameters(paramLabel = "TARGET", description = "A new or empty directory, or a new .zip file.")
                    Path target)
            throws IOException {
        if (Files.isDirectory(target) ? !Zips.isEmpty(target) : Files.exists(target)) {
            throw new CommandException(target + " exists and is not an empty directory, so nothing was written.");
        }
        Path zip = Files.createTempFile("qbash-export-", ".zip");
        try {
            QbashClient.connect().download(path(folder) + "/export", zip);
            if (target.toString().endsWith(".zip")) {
                Files.copy(zip, target);
            } else {
                System.err.println("Documents written: " + Zips.unpack(zip, target));
            }
        } finally {
            Files.deleteIfExists(zip);
        }
    }

    static String path(String folder) {
        return "/folders/" + QbashClient.segment(folder);
    }
}
