package qbash.cli.folder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;

@Command(name = "sync", description = "Sync a folder's sources now, and wait until that has ended.")
final class SyncCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FOLDER")
    String folder;

    @Option(names = "--source", paramLabel = "NAME", description = "Only this one.")
    @Nullable
    String source;

    @Mixin
    OverwriteOptions options;

    @Override
    public Integer call() throws InterruptedException {
        QbashClient api = QbashClient.connect();
        ImportFollower follower = new ImportFollower(api, folder);
        ObjectNode request = options.toRequest();
        Optional.ofNullable(source).ifPresent(name -> request.put("source", name));
        boolean clean = true;
        for (JsonNode begun : api.post(FolderCommand.path(folder) + "/syncs", request, JsonNode.class)
                .path("results")) {
            JsonNode ended = follower.follow(begun);
            follower.printChanges(ended);
            ImportFollower.printProblems(ended);
            String name = ended.path("source").asText();
            if (ended.has("error")) {
                System.err.println(TerminalText.lines(
                        name + ": " + ended.path("error").asText().replace("max_archived at", "--max-archived")));
            }
            System.out.println(TerminalText.oneLine(name + ": " + ImportFollower.counts(ended)));
            clean &= ImportFollower.isClean(ended);
        }
        return clean ? 0 : 1;
    }
}
