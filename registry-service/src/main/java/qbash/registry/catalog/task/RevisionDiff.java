package qbash.registry.catalog.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the keys of two revisions. */
public final class RevisionDiff {

    /** Comparing takes time by the square of this. */
    private static final int MAX_LINES_COMPARED = 5_000;

    private static final int CONTEXT_LINES = 3;

    private RevisionDiff() {}

    public static String between(JsonNode before, JsonNode after) {
        return compare("page.html", code(before, "html"), code(after, "html"))
                + compare("task.py", code(before, "script"), code(after, "script"))
                + compare("tests.py", code(before, "tests"), code(after, "tests"))
                + compareModules(before.path("modules"), after.path("modules"))
                + compare("settings", settings(before), settings(after));
    }

    private static String compareModules(JsonNode before, JsonNode after) {
        return Stream.concat(before.propertyStream(), after.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .sorted()
                .map(name -> compare(name, code(before, name), code(after, name)))
                .collect(Collectors.joining());
    }

    private static List<String> code(JsonNode content, String key) {
        return content.path(key).asText().lines().toList();
    }

    private static List<String> settings(JsonNode content) {
        return content.propertyStream()
                .filter(entry -> !entry.getKey().matches("html|script|tests|modules"))
                .flatMap(entry -> (entry.getValue().isArray()
                                ? entry.getValue().valueStream()
                                : Stream.of(entry.getValue()))
                        .map(value -> entry.getKey() + ": " + value))
                .toList();
    }

    private static String compare(String file, List<String> before, List<String> after) {
        if (Math.max(before.size(), after.size()) > MAX_LINES_COMPARED) {
            return before.equals(after)
                    ? ""
                    : "%s differs, and is over the limit of %d lines for a comparison.\n"
                            .formatted(file, MAX_LINES_COMPARED);
        }
        return UnifiedDiffUtils.generateUnifiedDiff(
                        "a/" + file, "b/" + file, before, DiffUtils.diff(before, after), CONTEXT_LINES)
                .stream()
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }
}
