package qbash.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;

@Command(
        name = "inbox",
        description = "List the failed runs, held calls and the like that you have not marked as read.")
public final class InboxCommand implements Runnable {
    @Option(names = "--mark-read", description = "Then mark them as read.")
    private boolean markRead;

    @Mixin
    private Output output;

    @Override
    public void run() {
        QbashClient api = QbashClient.connect();
        JsonNode unread = api.get("/inbox?limit=1000", JsonNode.class);
        output.table(unread, "last_at", "count", "execution_id", "message");
        if (markRead) {
            api.send(
                    "POST",
                    "/inbox/read",
                    Map.of(
                            "ids",
                            unread.path("results")
                                    .valueStream()
                                    .map(entry -> entry.path("id"))
                                    .toList()));
        }
    }
}
