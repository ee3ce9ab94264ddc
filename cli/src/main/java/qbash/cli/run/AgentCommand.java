package qbash.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;
import qbash.contracts.text.Ids;

@Command(
        name = "agent",
        description = "Your conversations with agents, and their notes about you. To talk to one, use `run`.")
public final class AgentCommand {
    @Command(description = "List your conversations with an agent.")
    void conversations(@Parameters(paramLabel = "AGENT") String agent, @Mixin Output output) {
        output.table(
                QbashClient.connect().list(path(agent) + "/conversations"), "conversation_id", "updated_at", "title");
    }

    @Command(description = "Print one of your conversations.")
    void show(@Parameters(paramLabel = "CONVERSATION_ID") UUID id, @Mixin Output output) {
        JsonNode turns = QbashClient.connect().list("/conversations/" + id + "/turns");
        output.print(
                turns,
                () -> turns.path("results")
                        .valueStream()
                        .toList()
                        .reversed()
                        .forEach(turn -> System.out.println(TerminalText.result("You: %s%n%nAgent: %s%n"
                                .formatted(
                                        turn.path("message").asText(),
                                        turn.path("reply")
                                                .asText("("
                                                        + turn.path("error")
                                                                .asText(turn.path("status")
                                                                        .asText()) + ")"))))));
    }

    @Command(description = "Delete one of your conversations.")
    void delete(@Parameters(paramLabel = "CONVERSATION_ID") UUID id) {
        QbashClient.connect().send("DELETE", "/conversations/" + id, null);
    }

    @Command(description = "List the notes that an agent keeps about you.")
    void notes(@Parameters(paramLabel = "AGENT") String agent, @Mixin Output output) {
        output.table(QbashClient.connect().list(path(agent) + "/notes"), "note_id", "created_at", "text");
    }

    @Command(description = "Delete one of those notes, or all.")
    void forget(
            @Parameters(paramLabel = "AGENT") String agent,
            @Parameters(paramLabel = "NOTE_ID", description = "Or: all.") String note) {
        QbashClient.connect()
                .send(
                        "DELETE",
                        path(agent) + "/notes"
                                + (note.equals("all")
                                        ? ""
                                        : "/"
                                                + Ids.parse(note)
                                                        .orElseThrow(() ->
                                                                new CommandException("Give a note's id, or all."))),
                        null);
    }

    private static String path(String agent) {
        return "/tasks/" + QbashClient.segment(agent);
    }
}
