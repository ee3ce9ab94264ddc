package qbash.cli.connector;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.contracts.json.Json;

@Command(name = "approval", description = "Calls that wait for a person's approval.")
public final class ApprovalCommand {
    @Command(description = "List those that wait.")
    void list(@Option(names = "--all", description = "Those that are settled too.") boolean all, @Mixin Output output) {
        JsonNode approvals =
                QbashClient.connect().get("/approvals?limit=1000" + (all ? "" : "&status=pending"), JsonNode.class);
        output.table(approvals, "id", "status", "account/name", "operation", "requested_by", "expires_at");
    }

    /** In ASCII, so that no invisible or reordering character can make the arguments look like others. */
    @Command(description = "Show one, with its exact arguments.")
    void show(@Parameters(paramLabel = "ID") UUID id, @Mixin Output output) throws JsonProcessingException {
        JsonNode approval = QbashClient.connect().get("/approvals/" + id, JsonNode.class);
        String readable = Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(approval);
        output.print(approval, () -> System.out.println(readable));
    }

    @Command(description = "Let it be made, once.")
    void approve(@Parameters(paramLabel = "ID") UUID id) {
        QbashClient.connect().send("POST", "/approvals/" + id + "/approve", Map.of());
        System.out.println("Approved.");
    }

    @Command(description = "Refuse it.")
    void deny(
            @Parameters(paramLabel = "ID") UUID id,
            @Option(names = "--reason", paramLabel = "TEXT", description = "What its caller is told.") @Nullable
                    String reason) {
        QbashClient.connect()
                .send("POST", "/approvals/" + id + "/deny", reason == null ? Map.of() : Map.of("reason", reason));
        System.out.println("Denied.");
    }
}
