package qbash.cli.guardrail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TablePrinter;
import qbash.cli.api.TerminalText;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;

@Command(name = "guardrail", description = "List and try guardrails. Define and attach them in a manifest.")
public final class GuardrailCommand {
    @Command(description = "List those that you may attach, and those that hold for the whole organization.")
    void list(@Mixin Output output) {
        output.table(
                QbashClient.connect().list("/guardrails?limit=1000"), "name", "detects", "organization_wide", "owner");
    }

    @Command(
            name = "try",
            description = "Print a sample as a guardrail lets it go on. The exit status is 1 if it is blocked.")
    void trial(
            @Parameters(paramLabel = "GUARDRAIL") String guardrail,
            @Parameters(paramLabel = "SAMPLE", description = "A text, or a JSON object.") String sample,
            @Option(
                            names = "--stage",
                            paramLabel = "STAGE",
                            description =
                                    "arguments, result, model_input or model_output. By default, the first that its first check is on.")
                    @Nullable
                    String stage,
            @Option(names = "--tool", paramLabel = "NAME", description = "For a rule that asks for it.") @Nullable
                    String tool,
            @Mixin Output output) {
        JsonNode parsed = Json.readIfAny(sample.getBytes(UTF_8));
        ObjectNode trial = Json.object()
                .put("stage", stage)
                .put("tool", tool)
                .removeNulls()
                .set("sample", parsed.isContainerNode() ? parsed : Json.tree(sample));
        JsonNode report = QbashClient.connect().post(path(guardrail) + "/trials", trial, JsonNode.class);
        output.print(report, () -> {
            report.path("fired_checks").forEach(fired -> System.err.println("qbash: " + describe(fired)));
            if (report.has("sample")) {
                System.out.println(
                        TerminalText.result(JsonText.of(report.get("sample")).display()));
            }
        });
        if (report.has("message")) {
            throw new CommandException(report.path("message").asText());
        }
    }

    @Command(description = "List the latest 100 calls that it has fired on.")
    void logs(@Parameters(paramLabel = "GUARDRAIL") String guardrail, @Mixin Output output) {
        JsonNode calls = QbashClient.connect().get(path(guardrail) + "/calls", JsonNode.class);
        output.print(calls, () -> {
            calls.path("results")
                    .forEach(call -> ((ObjectNode) call)
                            .put(
                                    "checks",
                                    call.path("fired_checks")
                                            .valueStream()
                                            .map(GuardrailCommand::describe)
                                            .collect(Collectors.joining("; "))));
            TablePrinter.print(calls, "started_at", "caller", "tool", "checks");
        });
    }

    private static String describe(JsonNode fired) {
        return "check %s (%s) on %s: %s"
                .formatted(
                        fired.path("check"),
                        fired.path("detect").asText(),
                        fired.path("stage").asText(),
                        fired.has("failed")
                                ? "could not be decided"
                                : fired.path("action").asText());
    }

    private static String path(String guardrail) {
        return "/guardrails/" + QbashClient.segment(guardrail);
    }
}
