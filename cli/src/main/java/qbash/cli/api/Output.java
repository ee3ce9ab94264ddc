package qbash.cli.api;

import com.fasterxml.jackson.databind.JsonNode;
import picocli.CommandLine.Option;
import qbash.contracts.json.Json;

/** The {@code --json} option of each command that lists or shows. */
public final class Output {
    @Option(names = "--json", description = "Print the API's JSON.")
    private boolean json;

    public void table(JsonNode list, String... keys) {
        print(list, () -> TablePrinter.print(list, keys));
    }

    public void print(JsonNode value, Runnable asText) {
        if (json) {
            System.out.println(TerminalText.result(Json.text(value)));
        } else {
            asText.run();
        }
    }

    public boolean isJson() {
        return json;
    }
}
