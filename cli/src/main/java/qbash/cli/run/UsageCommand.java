package qbash.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;

@Command(name = "usage", description = "List run time and model tokens for each day, by task or by member.")
public final class UsageCommand implements Runnable {
    @Option(
            names = "--by",
            defaultValue = "task",
            paramLabel = "WHAT",
            description = "task, which is the default, or member.")
    private String by;

    @Option(names = "--days", defaultValue = "30", paramLabel = "N", description = "By default, 30.")
    private int days;

    @Mixin
    private Output output;

    @Override
    public void run() {
        output.table(
                QbashClient.connect()
                        .get("/usage/runs?by=%s&days=%d".formatted(QbashClient.segment(by), days), JsonNode.class),
                "day",
                by,
                "runs",
                "run_seconds",
                "input_tokens",
                "output_tokens");
    }
}
