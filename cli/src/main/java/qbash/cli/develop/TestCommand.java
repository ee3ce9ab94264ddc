package qbash.cli.develop;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import qbash.deploy.Build;

@Command(
        name = "test",
        description = "Run every check and test. The tests start stacks of their own, and leave yours alone.")
public final class TestCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException, InterruptedException {
        new SettingsReference(Build.current().checkout()).requireCurrent();
        Toolbox tools = new Toolbox();
        tools.install();
        tools.shellcheck();
        tools.biome("ci");
        tools.checkConsole();
        tools.python("ruff", "format", "--check");
        tools.python("ruff", "check");
        tools.python("mypy");
        tools.python("pytest", "--quiet");
        // From clean, or classes that are compiled already would escape Error Prone. The services are packaged already.
        tools.maven("-Pchecks", "--threads=2", "-Dquarkus.build.skip", "clean", "verify");
        System.out.println("\nAll checks and tests passed.");
        return 0;
    }
}
