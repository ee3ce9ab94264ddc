package qbash.cli.run;

import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.contracts.json.Json;
import qbash.contracts.model.Agent;
import qbash.contracts.run.RunView;

@Command(
        name = "run",
        description = "Run a task. Its log goes to standard error as it comes, and its output to standard output.")
public final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "TASK", description = "Its name in the manifest, or its id.")
    private String task;

    @Option(
            names = {"-i", "--input"},
            paramLabel = "KEY=VALUE",
            description = "An input. Give JSON for one that is not text.")
    private Map<String, String> inputs = new LinkedHashMap<>();

    @Option(names = "--file", paramLabel = "KEY=PATH", description = "A file input, which is uploaded first.")
    private Map<String, Path> files = new LinkedHashMap<>();

    @Option(names = "--attach", paramLabel = "PATH", description = "A file that goes with a message to an agent.")
    private List<Path> attachments = new ArrayList<>();

    @Option(names = "--preview", description = "Block its writes, and list them.")
    private boolean preview;

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "With a key that has been used, follow that run and start no other.")
    private @Nullable String key;

    @Option(names = "--revision", paramLabel = "N", description = "Run this revision in place of the published one.")
    private @Nullable Integer revision;

    @Mixin
    private Output output;

    @Override
    public Integer call() throws InterruptedException {
        if (key != null && !key.matches("\\p{Graph}+")) {
            throw new CommandException("An idempotency key is ASCII, without spaces.");
        }
        QbashClient api = QbashClient.connect();
        Map<String, Object> all = new LinkedHashMap<>(inputs);
        files.forEach((name, path) -> all.put(name, api.upload(path)));
        if (!attachments.isEmpty()) {
            all.put(Agent.ATTACHMENTS, attachments.stream().map(api::upload).toList());
        }
        byte[] started = api.send(
                "POST",
                "/tasks/" + QbashClient.segment(task) + (preview ? "/previews" : "/runs"),
                HttpRequest.BodyPublishers.ofByteArray(Json.bytes(
                        revision == null ? Map.of("inputs", all) : Map.of("inputs", all, "revision", revision))),
                key == null ? Map.of() : Map.of("Idempotency-Key", key));
        RunReport.print(
                RunFollower.follow(api, Json.read(started, RunView.class).executionId()), output);
        return 0;
    }
}
