package qbash.token.connector;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import qbash.common.json.Json;
import qbash.common.operation.Operation;
import qbash.token.vault.Redactor;

/** Reads an upstream's tools as operations. One that makes no sense is left out, and does not hide the others. */
final class UpstreamTools {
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
                        new Operation(name, tool.path("description").asText(""), schema.put("type", "object"), writes));
            }
        }
        return List.copyOf(byName.values());
    }
}
