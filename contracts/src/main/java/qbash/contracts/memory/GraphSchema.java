package qbash.contracts.memory;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a graph's facts may say.
 *
 * @param entities by type, a JSON Schema for its properties
 */
public record GraphSchema(Map<String, JsonNode> entities, Map<String, Relation> relations) {
    public record Relation(String from, String to, @Nullable String description) {}

    /** In order of name, so that its text is always the same. */
    public GraphSchema {
        entities = new TreeMap<>(requireNonNullElse(entities, Map.of()));
        relations = new TreeMap<>(requireNonNullElse(relations, Map.of()));
    }

    /** For a model, as in {@code Person works_at Company}. */
    public String describeRelations() {
        return relations.entrySet().stream()
                .map(entry -> "%s %s %s%s"
                        .formatted(
                                entry.getValue().from(),
                                entry.getKey(),
                                entry.getValue().to(),
                                entry.getValue().description() == null
                                        ? ""
                                        : " (" + entry.getValue().description() + ")"))
                .collect(Collectors.joining("; "));
    }
}
