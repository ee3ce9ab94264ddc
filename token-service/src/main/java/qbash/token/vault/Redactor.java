package qbash.token.vault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Comparator;
import java.util.Set;
import qbash.common.json.Json;

/** Takes an account's credentials out of what its upstream says. Upstreams do echo them, in errors above all. */
public record Redactor(Set<String> hidden) {
    /** A shorter value would match ordinary text, and so corrupt results. Errors lose even those. */
    private static final int MIN_LENGTH_IN_RESULTS = 8;

    private static final String MASK = "[redacted]";

    public String message(String text) {
        return redact(text, 1);
    }

    public JsonNode result(JsonNode result) {
        return hidden.isEmpty() ? result : redact(result, MIN_LENGTH_IN_RESULTS);
    }

    private JsonNode redact(JsonNode node, int minLength) {
        return switch (node) {
            case ObjectNode object -> {
                ObjectNode copy = Json.object();
                object.forEachEntry((key, value) -> copy.set(redact(key, minLength), redact(value, minLength)));
                yield copy;
            }
            case ArrayNode array ->
                array.arrayNode()
                        .addAll(array.valueStream()
                                .map(item -> redact(item, minLength))
                                .toList());
            default -> {
                String text = node.asText();
                String redacted = redact(text, minLength);
                yield redacted.equals(text) ? node : TextNode.valueOf(redacted);
            }
        };
    }

    /** Longest first, so that a value inside another does not leave the rest of that one showing. */
    private String redact(String text, int minLength) {
        return hidden.stream()
                .filter(value -> value.length() >= minLength && text.contains(value))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .reduce(text, (remaining, value) -> remaining.replace(value, MASK));
    }
}
