package qbash.token.connector;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import qbash.common.json.Json;
import qbash.common.operation.Operation;
import qbash.token.vault.Redactor;

/** Reads an upstream's tools as operations. One that makes no sense is left out, and does not hide the others. */
final class UpstreamTools {
    private static final List<String> HINTS = List.of("destructiveHint", "idempotentHint", "openWorldHint");

    private UpstreamTools() {}

    static List<Operation> toOperations(List<JsonNode> tools, Redactor redactor) {
        Map<String, Operation> byName = new LinkedHashMap<>();
        for (JsonNode listed : tools) {
            // The name is how the tool is called, so it stays even if a secret happens to be a word in it.
            String name = listed.path("name").asText("");
            JsonNode tool = redactor.result(listed);
            if (!name.isEmpty()) {
                ObjectNode schema = tool.path("inputSchema") instanceof ObjectNode given ? given : Json.object();
                // Only the upstream knows what a tool does. Unless it says that one just reads, it may write.
                boolean writes = !tool.at("/annotations/readOnlyHint").booleanValue();
                byName.putIfAbsent(
                        name,
                        new Operation(
                                name,
                                tool.path("description").asText(""),
                                schema.put("type", "object"),
                                writes,
                                annotations(tool)));
            }
        }
        return List.copyOf(byName.values());
    }

    /** Only what MCP defines, and only of the right type: a client may refuse a whole list over one that is not. */
    private static Map<String, JsonNode> annotations(JsonNode tool) {
        Map<String, JsonNode> kept = new TreeMap<>();
        Stream.of(tool.path("title"), tool.at("/annotations/title"))
                .filter(JsonNode::isTextual)
                .findFirst()
                .ifPresent(title -> kept.put("title", title));
        for (String hint : HINTS) {
            if (tool.path("annotations").path(hint).isBoolean()) {
                kept.put(hint, tool.path("annotations").path(hint));
            }
        }
        return kept;
    }
}
