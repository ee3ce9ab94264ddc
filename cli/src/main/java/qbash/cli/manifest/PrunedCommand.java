package qbash.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.EditReport;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;

@Command(name = "pruned", description = "What `apply --prune` has removed in the last 30 days.")
public final class PrunedCommand {
    private static final String WHICH = "Its name, or its id if several have that name.";

    @Command(description = "List what you can restore.")
    void list(@Mixin Output output) {
        output.table(
                readAll(QbashClient.connect()), "id", "kind", "name", "documents", "runs", "pruned_at", "expires_at");
    }

    @Command(description = "Bring one back, with whatever it uses that is pruned too.")
    void restore(
            @Parameters(paramLabel = "NAME", description = WHICH) String reference,
            @Option(
                            names = "--as",
                            paramLabel = "NAME",
                            description = "Another name or slug, if its own has been taken.")
                    @Nullable
                    String newName) {
        QbashClient api = QbashClient.connect();
        Object body = newName == null ? Map.of() : Map.of("name", newName);
        print(api.post(pathOf(api, reference) + "/restore", body, EditReport.class));
    }

    @Command(description = "Delete one for good, with its documents, runs and credentials.")
    void delete(@Parameters(paramLabel = "NAME", description = WHICH) String reference) {
        QbashClient api = QbashClient.connect();
        print(Json.read(api.send("DELETE", pathOf(api, reference), null), EditReport.class));
    }

    private static void print(EditReport report) {
        report.print(warnings -> warnings.stream().map(Violation::detail).toList());
    }

    private static String pathOf(QbashClient api, String reference) {
        JsonNode all = readAll(api).path("results");
        List<String> ids = Stream.of("id", "name")
                .map(key -> all.valueStream()
                        .filter(item -> item.path(key).asText().equals(reference))
                        .map(item -> item.path("id").asText())
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        "Nothing that you manage is pruned as '%s'. See `qbash pruned list`.".formatted(reference)));
        if (ids.size() > 1) {
            throw new CommandException(
                    "Several are called '%s'. Give an id from `qbash pruned list`.".formatted(reference));
        }
        return "/pruned/" + ids.getFirst();
    }

    private static JsonNode readAll(QbashClient api) {
        return api.list("/pruned?limit=1000");
    }
}
