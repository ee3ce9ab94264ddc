package qbash.cli.api;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.Violation;

/** What the API says an edit did. */
public record EditReport(boolean dryRun, List<Change> changes, List<Violation> warnings, List<Pruned> pruned) {
    public record Change(
            String kind,
            String name,
            UUID id,
            String action,
            List<String> changed,
            @Nullable String diff) {}

    public record Pruned(
            String kind,
            UUID id,
            @Nullable Long documents,
            @Nullable Long runs) {
        List<String> contents() {
            return kind.equals("folder") && documents == null
                    ? List.of("its documents could not be counted")
                    : Stream.concat(count(documents, "document"), count(runs, "run"))
                            .toList();
        }

        private static Stream<String> count(@Nullable Long number, String noun) {
            return number == null || number == 0
                    ? Stream.empty()
                    : Stream.of(number + " " + noun + (number == 1 ? "" : "s"));
        }
    }

    public boolean changesAnything() {
        return changes.stream().anyMatch(change -> !change.action().equals("unchanged"));
    }

    public void print(Function<List<Violation>, List<String>> explain) {
        Map<UUID, List<String>> contents = pruned.stream().collect(Collectors.toMap(Pruned::id, Pruned::contents));
        for (Change change : changes) {
            List<String> notes = contents.getOrDefault(change.id(), change.changed());
            String keys = notes.isEmpty() ? "" : " (" + String.join(", ", notes) + ")";
            // The API counts these as deleted, though they can be restored.
            String action = contents.containsKey(change.id()) ? "pruned" : change.action();
            System.out.printf("%-9s %-7s %s%s%n", action, change.kind(), change.name(), keys);
            if (change.diff() != null) {
                System.out.print(TerminalText.lines(change.diff()).indent(4));
            }
        }
        explain.apply(warnings).forEach(warning -> System.err.println("warning: " + TerminalText.oneLine(warning)));
        if (!pruned.isEmpty()) {
            System.err.println(
                    "What is pruned is kept for 30 days. To bring it back, list it in the manifest again, or use `qbash pruned restore`.");
        }
        if (dryRun) {
            System.err.println("This was a dry run, so nothing has changed.");
        }
    }
}
