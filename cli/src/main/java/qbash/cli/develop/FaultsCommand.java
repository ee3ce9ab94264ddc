package qbash.cli.develop;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import qbash.cli.CommandException;
import qbash.deploy.Safeguard;

@Command(
        name = "faults",
        description = "Kill, freeze and restart every part of an installation of its own, under load,"
                + " and check that nothing is lost or repeated. By default it takes about 13 minutes.",
        footer = "%nIt leaves your own installation alone.",
        showDefaultValues = true)
public final class FaultsCommand implements Callable<Integer> {
    private static final int OPERATIONS_A_SECOND = 16;
    private static final int MAX_FAULTS = 1_000;
    private static final int MAX_OPERATIONS = 200_000;

    @Option(names = "--seed", paramLabel = "NUMBER", description = "Decides the faults and the operations.")
    private int seed = 1;

    @Option(names = "--faults", paramLabel = "COUNT", description = "How many, one after another.")
    private int faults = 50;

    @Option(
            names = "--operations",
            paramLabel = "COUNT",
            description = "The least. Load goes on while there are faults.")
    private int operations = 10_000;

    @Option(
            names = "--without",
            paramLabel = "SAFEGUARD",
            description = "Take out write_record or durable_commits, to see the check fail.")
    private @Nullable Safeguard without;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (faults < 0 || faults > MAX_FAULTS || operations < 0 || operations > MAX_OPERATIONS) {
            throw new CommandException(
                    "Ask for 0 to %d faults, and 0 to %d operations.".formatted(MAX_FAULTS, MAX_OPERATIONS));
        }
        List<String> command = new ArrayList<>(List.of(
                "system-tests/suite",
                "--quiet",
                "-DforkCount=1",
                "-DexcludedGroups=cluster,isolated",
                without == null ? "-Dtest=FaultsTest" : "-Dtest=FaultsTest#nothingIsLostOrRepeated",
                "-Dqbash.faults.rate=" + OPERATIONS_A_SECOND,
                "-Dqbash.faults.greedy=true",
                "-Dqbash.faults.seed=" + seed,
                "-Dqbash.faults.count=" + faults,
                "-Dqbash.faults.operations=" + operations));
        if (without != null) {
            command.add("-Dqbash.faults.without=" + without);
        }
        new DevTools().run(command);
        System.out.println("Nothing was lost or repeated.");
        return 0;
    }
}
