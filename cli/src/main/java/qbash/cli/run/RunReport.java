package qbash.cli.run;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import qbash.cli.CommandException;
import qbash.cli.api.Output;
import qbash.cli.api.TerminalText;
import qbash.contracts.json.Json;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunView;

/** Prints how a run has ended, and fails the command if the run failed. */
final class RunReport {
    private RunReport() {}

    static void print(RunView run, Output output) {
        output.print(Json.tree(run), () -> printText(run));
        if (run.error() != null || run.withheld() != null) {
            throw new CommandException(
                    run.error() == null
                            ? requireNonNull(run.withheld())
                            : run.error().message());
        }
    }

    private static void printText(RunView run) {
        Optional.ofNullable(run.blocked()).ifPresent(RunReport::printBlocked);
        Optional.ofNullable(run.error())
                .map(RunError::traceback)
                .map(TerminalText::lines)
                .ifPresent(System.err::println);
        run.files()
                .forEach(file ->
                        System.err.printf("qbash: %s is at %s%n", TerminalText.oneLine(file.name()), file.url()));
        Optional.ofNullable(run.conversationId())
                .ifPresent(id -> System.err.println("qbash: To go on, add the input conversation_id=" + id));
        if (run.error() == null && run.output() != null) {
            System.out.println(TerminalText.result(run.output().display()));
        }
    }

    private static void printBlocked(RunView.Blocked blocked) {
        blocked.writes()
                .forEach(write -> System.err.printf(
                        "qbash: Blocked: %s %s%n",
                        write.name(),
                        write.inputs() == null ? "" : write.inputs().json()));
        if (blocked.count() > blocked.writes().size()) {
            System.err.printf(
                    "qbash: Blocked %d more.%n",
                    blocked.count() - blocked.writes().size());
        }
    }
}
