package qbash.cli.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a list from the API in columns. */
public final class TablePrinter {
    private TablePrinter() {}

    public static void print(JsonNode list, String... keys) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(keys)
                .map(key -> key.replaceAll("/name$|_at$", "")
                        .replaceAll(".*/", "")
                        .replace('_', ' ')
                        .toUpperCase(Locale.ROOT))
                .toList());
        list.path("results")
                .forEach(item -> rows.add(Stream.of(keys)
                        .map(key -> cell(key, item.at("/" + key)))
                        .toList()));
        String format = IntStream.range(0, keys.length)
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(Collectors.joining("  "));
        rows.forEach(row -> System.out.println(format.formatted(row.toArray()).stripTrailing()));
    }

    private static String cell(String key, JsonNode node) {
        String value = node.isArray()
                ? node.valueStream().map(JsonNode::asText).sorted().collect(Collectors.joining(","))
                : node.asText("-");
        return key.endsWith("_at") ? value.replaceFirst("\\.\\d+", "") : TerminalText.oneLine(value);
    }
}
