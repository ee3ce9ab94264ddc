package qbash.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description =
                "Print a script that completes commands in bash and zsh. Load it with: source <(qbash completion)")
final class CompletionCommand implements Runnable {
    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    @Override
    public void run() {
        System.out.print(AutoComplete.bash("qbash", command.root().commandLine()));
    }
}
