package qbash.cli.develop;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import qbash.contracts.Release;
import qbash.deploy.Build;

@Command(
        name = "package",
        description =
                "Make a release archive, which runs with no checkout, Maven or Node, and an archive of the command line alone.")
public final class PackageCommand implements Callable<Integer> {

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path archive = Build.current().folder().resolve("qbash-" + Release.VERSION + ".tar.gz");
        Path commandLine = archive.resolveSibling("qbash-cli-" + Release.VERSION + ".tar.gz");
        new DevTools().script("deploy/package.py", archive.toString(), commandLine.toString());
        System.out.println(archive);
        System.err.println("The command line alone is in " + commandLine);
        return 0;
    }
}
