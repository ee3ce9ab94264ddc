package qbash.cli.app;

import com.fasterxml.jackson.databind.JsonNode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;
import qbash.contracts.json.Json;

@Command(name = "app", description = "List, publish and export apps. Define them in a manifest.")
public final class AppCommand {
    private static final String APP = "APP";

    @Command(description = "List those that you may use.")
    void list(@Mixin Output output) {
        output.table(QbashClient.connect().list("/apps?limit=1000"), "name", "revision", "url", "owner");
    }

    @Command(description = "Give viewers the draft.")
    void publish(@Parameters(paramLabel = APP) String app) {
        announce(QbashClient.connect().post(path(app) + "/publish", Json.object(), JsonNode.class));
    }

    @Command(description = "Discard the draft, which stays in the history.")
    void discard(@Parameters(paramLabel = APP) String app) {
        announce(Json.read(QbashClient.connect().send("DELETE", path(app) + "/draft", null), JsonNode.class));
    }

    @Command(description = "List its revisions, newest first.")
    void revisions(@Parameters(paramLabel = APP) String app, @Mixin Output output) {
        output.table(QbashClient.connect().list(path(app) + "/revisions?limit=100"), "number", "author", "created_at");
    }

    @Command(description = "Show what a revision changed.")
    void diff(@Parameters(paramLabel = APP) String app, @Parameters(paramLabel = "REVISION") int number) {
        System.out.print(TerminalText.result(QbashClient.connect()
                .get("%s/revisions/%d/diff".formatted(path(app), number), JsonNode.class)
                .path("diff")
                .asText()));
    }

    @Command(description = "Give viewers an earlier revision again.")
    void restore(@Parameters(paramLabel = APP) String app, @Parameters(paramLabel = "REVISION") int number) {
        announce(QbashClient.connect()
                .post("%s/revisions/%d/restore".formatted(path(app), number), Json.object(), JsonNode.class));
    }

    @Command(
            description =
                    "Print it with all that it uses, for `task import`. Its records and all credentials are left out.")
    void export(@Parameters(paramLabel = APP) String app) {
        System.out.println(TerminalText.result(
                QbashClient.connect().get(path(app) + "/export", JsonNode.class).toPrettyString()));
    }

    private static void announce(JsonNode app) {
        System.out.printf(
                "Revision %s is at %s%n", app.path("revision"), app.path("url").asText());
    }

    private static String path(String app) {
        return "/apps/" + QbashClient.segment(app);
    }
}
