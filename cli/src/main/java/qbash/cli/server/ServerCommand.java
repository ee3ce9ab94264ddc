package qbash.cli.server;

import com.fasterxml.jackson.databind.JsonNode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;

@Command(name = "server", description = "MCP servers. Define them in a manifest.")
public final class ServerCommand {
    @Command(description = "List those that you may use, with their addresses.")
    void list(@Mixin Output output) {
        output.table(QbashClient.connect().list("/servers?limit=1000"), "slug", "name", "owner", "url");
    }

    @Command(description = "List the latest calls to one.")
    void calls(
            @Parameters(paramLabel = "SLUG") String slug,
            @Option(names = "--limit", defaultValue = "100", paramLabel = "N") int limit,
            @Mixin Output output) {
        output.table(
                QbashClient.connect()
                        .get("/servers/%s/calls?limit=%d".formatted(QbashClient.segment(slug), limit), JsonNode.class),
                "started_at",
                "caller",
                "tool",
                "status",
                "duration_ms",
                "error");
    }
}
