package qbash.registry.catalog.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One task with all that it uses, to be imported elsewhere.
 *
 * @param documents by the name of their folder
 * @param leftOut what it needs and does not hold, in sentences
 */
public record TaskBundle(ObjectNode manifest, Map<String, List<Document>> documents, List<String> leftOut) {
    public record Document(
            String name, String content, @Nullable JsonNode metadata) {}
}
