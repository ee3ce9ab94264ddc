package qbash.cli.stack;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import qbash.cli.CommandException;
import qbash.cli.api.LocalInstallation;
import qbash.deploy.LocalStack;
import qbash.deploy.Part;

@Command(
        name = "rotate-key",
        description =
                "Encrypt the local installation's credentials with a new master key. The token service restarts twice.")
public final class RotateKeyCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException, InterruptedException {
        LocalInstallation local = new LocalInstallation();
        local.requireRunning();
        if (System.getenv("QBASH_URL") != null || System.getenv("QBASH_ENCRYPTION_KEYS") != null) {
            throw new CommandException(
                    "This is for the key in QBASH_HOME. For any other, see \"Replacing keys\" in docs/operations.md.");
        }
        LocalStack stack = local.stack();
        // The service encrypts all again before it is ready. If this is interrupted, both keys stay and nothing is
        // lost.
        stack.keys().addEncryption();
        stack.restart(Part.TOKEN);
        Path retired = stack.keys().retireOlderEncryption();
        stack.restart(Part.TOKEN);
        System.out.println("Rotated. Backups from before need the old key, which is now in " + retired);
        return 0;
    }
}
