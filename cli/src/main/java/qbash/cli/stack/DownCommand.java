package qbash.cli.stack;

import java.io.IOException;
import java.util.EnumSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import qbash.cli.api.LocalInstallation;
import qbash.deploy.LocalStack;
import qbash.deploy.Part;

@Command(name = "down", description = "Stop what `up` started. The data is kept.")
public final class DownCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException, InterruptedException {
        LocalStack stack = new LocalInstallation().stack();
        boolean wasRunning = !stack.running().isEmpty();
        stack.stop(EnumSet.allOf(Part.class), System.err::println);
        System.out.println(
                wasRunning ? "Stopped. The data stays in " + stack.home().root() + "." : "qbash is not running.");
        return 0;
    }
}
