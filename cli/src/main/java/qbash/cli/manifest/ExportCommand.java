package qbash.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.contracts.yaml.YamlWriter;

@Command(name = "export", description = "Print a manifest of all that you may change. `qbash apply` restores it.")
public final class ExportCommand implements Runnable {
    @Option(
            names = "--include-credentials",
            description = "Also secrets' values and accounts' whole connections, in plain text.")
    private boolean withCredentials;

    @Mixin
    private Output output;

    @Override
    public void run() {
        JsonNode manifest =
                QbashClient.connect().get("/manifest/export?include_credentials=" + withCredentials, JsonNode.class);
        Values.escape(manifest);
        output.print(manifest, () -> System.out.print(YamlWriter.write(manifest)));
    }
}
