package qbash.cli.api;

import java.util.List;
import java.util.function.Function;
import qbash.common.error.Violation;

/** What the API says an edit did. */
public record Report(boolean dryRun, List<Change> changes, List<Violation> warnings) {
    public record Change(String kind, String name, String action, List<String> changed) {}

    public boolean changesAnything() {
        return changes.stream().anyMatch(change -> !change.action().equals("unchanged"));
    }

    public void print(Function<List<Violation>, List<String>> explain) {
        for (Change change : changes) {
            String keys = change.changed().isEmpty() ? "" : " (" + String.join(", ", change.changed()) + ")";
            System.out.printf("%-9s %-7s %s%s%n", change.action(), change.kind(), change.name(), keys);
        }
        explain.apply(warnings).forEach(warning -> System.err.println("warning: " + Terminal.oneLine(warning)));
        if (dryRun) {
            System.err.println("This was a dry run, so nothing has changed.");
        }
    }
}
