package qbash.cli.develop;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import qbash.deploy.Build;

@Command(
        name = "format",
        description = "Format the sources and write the manual's generated pages, as `test` expects them.")
public final class FormatCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException, InterruptedException {
        DevTools tools = new DevTools();
        tools.install();
        tools.biome("check", "--write");
        tools.python("ruff", "check", "--select", "I", "--fix");
        tools.python("ruff", "format");
        tools.maven("--quiet", "-pl", "!deploy/kafka", "spotless:apply");
        new GeneratedPages(Build.current().checkout()).write();
        return 0;
    }
}
