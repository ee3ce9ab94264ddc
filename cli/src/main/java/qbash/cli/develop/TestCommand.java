package qbash.cli.develop;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.deploy.Build;
import qbash.deploy.Disk;

@Command(
        name = "test",
        description = "Run every check and test, or those of one module, on today's sources."
                + " The tests start stacks of their own, and leave yours alone.")
public final class TestCommand implements Callable<Integer> {
    @Option(names = "--quick", description = "The linters, and all tests that need no full stack.")
    private boolean quick;

    @Parameters(index = "0", arity = "0..1", paramLabel = "MODULE", description = "Such as registry, or system-tests.")
    private @Nullable String module;

    @Parameters(index = "1..*", paramLabel = "CLASS", description = "Such as RunsTest, or RunsTest#aMethod.")
    private List<String> tests = List.of("*Test");

    private final DevTools tools = new DevTools();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (module == null) {
            testAll();
        } else if (quick) {
            throw new CommandException("Give either --quick or a module.");
        } else {
            test(SourceModule.named(module));
        }
        return 0;
    }

    private void testAll() throws IOException, InterruptedException {
        new LintCommand().call();
        if (!quick) {
            tools.installBrowser();
        }
        // A module spends much of its time waiting for its servers, so three at once keep two cores busy.
        ConcurrentSteps.run(
                () -> tools.maven(
                        quick ? new String[] {"--threads=3", "-Pquick", "test"} : new String[] {"--threads=2", "test"}),
                () -> {
                    tools.python("pytest", "--quiet");
                    tools.console("vitest", "run");
                });
        System.out.println(quick ? "\nThe quick checks and tests passed." : "\nAll checks and tests passed.");
    }

    private void test(SourceModule chosen) throws IOException, InterruptedException {
        if (chosen == SourceModule.SYSTEM_TESTS) {
            tools.install();
            tools.installBrowser();
        }
        Path reports = Build.current().checkout().resolve(chosen + "/target/surefire-reports");
        Disk.deleteTree(reports);
        // The modules that it depends on are compiled too. Its package keeps their tests out.
        String patterns = tests.stream()
                .map(test -> chosen.packageFolder() + "/**/" + test)
                .collect(Collectors.joining(","));
        tools.maven(
                "--projects=" + chosen,
                "--also-make",
                "-Dtest=" + patterns,
                "-DexcludedGroups=cluster,isolated,faults",
                "-Dsurefire.failIfNoSpecifiedTests=false",
                "test");
        for (String test : tests) {
            if (!hasReport(reports, test.replaceAll("#.*", ""))) {
                throw new CommandException("%s has no test %s.".formatted(chosen, test));
            }
        }
    }

    private static boolean hasReport(Path reports, String className) throws IOException {
        if (!Files.exists(reports)) {
            return false;
        }
        try (DirectoryStream<Path> found = Files.newDirectoryStream(reports, "TEST-*." + className + ".xml")) {
            return found.iterator().hasNext();
        }
    }
}
