package qbash.cli.stack;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.LocalInstallation;
import qbash.deploy.Home;
import qbash.deploy.Part;

@Command(name = "logs", description = "Print the end of the local stack's logs.")
public final class LogsCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PART", description = "Any of: ${COMPLETION-CANDIDATES}. All by default.")
    private List<Part> parts = List.of(Part.values());

    @Option(
            names = {"-n", "--lines"},
            description = "How many lines of each (default: ${DEFAULT-VALUE}).")
    private int lines = 100;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on printing new lines.")
    private boolean follow;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Home home = new LocalInstallation().stack().home();
        List<String> logs = parts.stream()
                .map(home::log)
                .filter(Files::exists)
                .map(Path::toString)
                .toList();
        if (logs.isEmpty()) {
            throw new CommandException("There are no logs in " + home.root() + " yet.");
        }
        List<String> tail = new ArrayList<>(List.of("tail", "-n", Integer.toString(lines)));
        if (follow) {
            tail.add("-F");
        }
        tail.addAll(logs);
        Process process = new ProcessBuilder(tail).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        return process.waitFor();
    }
}
