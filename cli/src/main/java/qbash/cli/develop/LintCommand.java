package qbash.cli.develop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import qbash.deploy.Build;
import qbash.deploy.Disk;

@Command(name = "lint", description = "Run the formatters' checks, the linters and the type checkers.")
public final class LintCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MODULE", description = "Only the Java of these modules.")
    private List<String> modules = List.of();

    private final Path checkout = Build.current().checkout();
    private final DevTools tools = new DevTools();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!modules.isEmpty()) {
            lintJava(modules.stream().map(SourceModule::named));
            return 0;
        }
        new GeneratedPages(checkout).requireCurrent();
        tools.install();
        ConcurrentSteps.run(() -> lintJava(Stream.of(SourceModule.values())), this::lintTheRest);
        return 0;
    }

    /** mypy and ruff keep what they know of unchanged files by themselves. */
    private void lintTheRest() throws IOException, InterruptedException {
        tools.biome("ci");
        tools.python("ruff", "format", "--check");
        tools.python("ruff", "check");
        tools.shellcheck();
        tools.python("mypy");
        tools.console(
                "tsc",
                "--incremental",
                "--tsBuildInfoFile",
                Build.current().folder().resolve("console.tsbuildinfo").toString());
    }

    /** Error Prone sees only what is compiled anew. The build removes a module's mark when its sources change. */
    private void lintJava(Stream<SourceModule> candidates) throws IOException, InterruptedException {
        List<SourceModule> changed =
                candidates.filter(module -> !Files.exists(mark(module))).toList();
        if (changed.isEmpty()) {
            return;
        }
        for (SourceModule module : changed) {
            Disk.deleteTree(mark(module).resolveSibling("classes"));
            Disk.deleteTree(mark(module).resolveSibling("test-classes"));
        }
        String projects = changed.stream().map(SourceModule::toString).collect(Collectors.joining(","));
        tools.maven("-Pchecks", "--fail-at-end", "--threads=1C", "--projects", projects, "--also-make", "test-compile");
        changed.forEach(module -> Disk.write(mark(module), ""));
    }

    private Path mark(SourceModule module) {
        return checkout.resolve(module + "/target/linted");
    }
}
