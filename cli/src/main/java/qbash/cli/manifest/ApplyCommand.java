package qbash.cli.manifest;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import qbash.cli.api.Api;
import qbash.common.error.QbashException;
import qbash.common.error.Violation;

@Command(
        name = "apply",
        description = "Create or update the resources in a manifest. If it has any error, nothing changes.")
public final class ApplyCommand implements Callable<Integer> {
    record Report(List<Change> changes, List<Violation> warnings) {}

    record Change(String kind, String name, String action) {}

    @Parameters(paramLabel = "FILE", description = "A YAML or JSON manifest.")
    private Path file;

    @Override
    public Integer call() {
        ManifestFile manifest = ManifestFile.read(file);
        try {
            Report report = Api.connect().post("/manifest/apply", manifest.content(), Report.class);
            report.changes()
                    .forEach(change ->
                            System.out.printf("%-9s %-7s %s%n", change.action(), change.kind(), change.name()));
            manifest.explain(report.warnings()).forEach(warning -> System.err.println("warning: " + warning));
            return 0;
        } catch (QbashException refusal) {
            manifest.explain(refusal.violations()).forEach(System.err::println);
            throw refusal;
        }
    }
}
