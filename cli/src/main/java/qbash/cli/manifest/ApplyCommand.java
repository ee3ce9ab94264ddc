package qbash.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.EditReport;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;

@Command(
        name = "apply",
        description = "Create or update the resources in a manifest. If it has any error, nothing changes.")
public final class ApplyCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PATH", description = "A YAML or JSON manifest, or a directory whose YAML files make one.")
    private Path place;

    @Option(
            names = "--values",
            paramLabel = "FILE",
            description = "A YAML file of what each $$value.NAME stands for. Repeatable.")
    private List<Path> valueFiles = new ArrayList<>();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "One such value. Repeatable.")
    private Map<String, String> values = new LinkedHashMap<>();

    @Option(names = "--draft", description = "Save changes to tasks as draft revisions, which callers do not get.")
    private boolean draft;

    @Option(names = "--skip-tests", description = "Publish changes to tasks without running their tests.")
    private boolean skipTests;

    @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
    private boolean dryRun;

    @Option(names = "--exit-code", description = "With --dry-run: fail if anything would change.")
    private boolean failOnDrift;

    @Option(
            names = "--prune",
            description = "Remove what this manifest once made and no longer lists. It can be restored for 30 days.")
    private boolean prune;

    @Option(
            names = "--accept-new-tools",
            description = "Accept the tools that upstreams have added or changed, or that have begun to write.")
    private boolean acceptNewTools;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws InterruptedException {
        if (failOnDrift && !dryRun) {
            throw new CommandException("--exit-code goes with --dry-run.");
        }
        Manifest manifest = Manifest.read(place, valueFiles, values);
        QbashClient api = QbashClient.connect();
        List<String> uploads = new ArrayList<>();
        try {
            // A dry run uploads nothing, so that a key which only reads can make one.
            manifest.attachDescriptions(
                    dryRun
                            ? ApplyCommand::compress
                            : file -> {
                                uploads.add(api.upload(file).path("file_id").asText());
                                return Json.object().put("file_id", uploads.getLast());
                            });
            String options = "dry_run=%s&prune=%s&accept_new_tools=%s&draft=%s&skip_tests=%s&location=%s&file=%s"
                    .formatted(
                            dryRun,
                            prune,
                            acceptNewTools,
                            draft,
                            skipTests,
                            ManifestLocation.of(place).orElse(""),
                            QbashClient.segment(String.valueOf(
                                    place.toAbsolutePath().normalize().getFileName())));
            JsonNode answer = api.post("/manifest/apply?" + options, manifest.content(), JsonNode.class);
            EditReport report = Json.convert(answer, EditReport.class);
            output.print(answer, () -> report.print(manifest::explain));
            return failOnDrift && report.changesAnything() ? 1 : 0;
        } catch (QbashException refusal) {
            manifest.explain(refusal.violations()).stream()
                    .map(TerminalText::lines)
                    .forEach(System.err::println);
            throw refusal;
        } finally {
            uploads.forEach(id -> api.send("DELETE", "/files/" + id, null));
        }
    }

    private static ObjectNode compress(Path description) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed)) {
            Files.copy(description, out);
        } catch (IOException e) {
            throw CommandException.unreadable(description, e);
        }
        return Json.object().put("gzip", Base64.getEncoder().encodeToString(compressed.toByteArray()));
    }
}
