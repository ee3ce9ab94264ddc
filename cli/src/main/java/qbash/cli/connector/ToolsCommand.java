package qbash.cli.connector;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import qbash.cli.api.EditReport;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;
import qbash.contracts.error.Violation;

@Command(name = "tools", description = "Review the tools that upstreams have added or changed.")
public final class ToolsCommand {
    static final class Subject {
        @Option(names = "--account", paramLabel = "NAME", description = "For all that uses this account.")
        private @Nullable String account;

        @Option(names = "--server", paramLabel = "SLUG", description = "For this server alone.")
        private @Nullable String server;

        String path() {
            return account != null
                    ? "/accounts/%s/tool-changes".formatted(QbashClient.segment(account))
                    : "/servers/%s/tool-changes".formatted(QbashClient.segment(requireNonNull(server)));
        }
    }

    @Command(description = "Show how the upstream's tools differ from those that were accepted.")
    void changes(@ArgGroup(multiplicity = "1") Subject subject, @Mixin Output output) {
        JsonNode review = QbashClient.connect().get(subject.path(), JsonNode.class);
        output.print(review, () -> printReview(review));
    }

    private static void printReview(JsonNode review) {
        if (review.path("results").isEmpty()) {
            System.out.println("Nothing waits to be accepted.");
        } else {
            review.path("results").forEach(ToolsCommand::print);
            System.err.println("To accept just these, give `qbash tools accept` the option --digest "
                    + review.path("digest").asText());
        }
    }

    @Command(description = "Accept the new and changed tools.")
    void accept(
            @ArgGroup(multiplicity = "1") Subject subject,
            @Option(
                            names = "--digest",
                            paramLabel = "DIGEST",
                            description = "From `tools changes`: accept nothing if the tools have changed since.")
                    @Nullable
                    String digest) {
        QbashClient.connect()
                .post(
                        subject.path() + "/accept",
                        digest == null ? Map.of() : Map.of("digest", digest),
                        EditReport.class)
                .print(warnings -> warnings.stream().map(Violation::toString).toList());
    }

    private static void print(JsonNode change) {
        String heading = "%s of %s is %s:"
                .formatted(
                        change.path("operation").asText(),
                        change.path("account").asText(),
                        change.path("kind").asText());
        System.out.printf(
                "%s%n%s%n%n",
                TerminalText.oneLine(heading),
                TerminalText.lines(change.path("diff").asText()));
    }
}
