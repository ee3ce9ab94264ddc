package qbash.contracts.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.text.Bytes;

/** Where a tool's {@code _meta} names the resource that shows it as an MCP App. */
public final class AppViews {
    public static final String EXTENSION = "io.modelcontextprotocol/ui";
    public static final String MEDIA_TYPE = "text/html;profile=mcp-app";

    public static final String READ = "resources/read";

    /** The key of today, and the flat one that older hosts read. */
    public static final List<String> KEYS = List.of("ui", "ui/resourceUri");

    private AppViews() {}

    public static Optional<String> of(Operation operation) {
        JsonNode meta = operation.annotations().getOrDefault("_meta", MissingNode.getInstance());
        return Stream.of(meta.at("/ui/resourceUri"), meta.path("ui/resourceUri"))
                .map(JsonNode::asText)
                .filter(uri -> uri.startsWith("ui://"))
                .findFirst();
    }

    /** A tool can be for its server's views alone, and then no model may be offered it. */
    public static boolean isForModels(Operation operation) {
        return isVisibleTo("model", operation);
    }

    public static boolean isForViews(Operation operation) {
        return isVisibleTo("app", operation);
    }

    private static boolean isVisibleTo(String audience, Operation operation) {
        JsonNode visibility = operation
                .annotations()
                .getOrDefault("_meta", MissingNode.getInstance())
                .at("/ui/visibility");
        return !visibility.isArray()
                || visibility.valueStream().anyMatch(who -> who.asText().equals(audience));
    }

    /** The operation with no view of its own. With no audience, it is not even listed. */
    public static Operation visibleTo(Operation operation, String... audiences) {
        ObjectNode meta = Json.object();
        meta.putObject("ui").set("visibility", Json.tree(List.of(audiences)));
        return new Operation(
                operation.name(),
                operation.description(),
                operation.inputSchema(),
                operation.writes(),
                Map.of("_meta", meta),
                operation.supervised());
    }

    /** The operation, with its view at another URI. */
    public static Operation moved(Operation operation, String uri) {
        ObjectNode meta = requireNonNull(operation.annotations().get("_meta")).deepCopy();
        meta.put("ui/resourceUri", uri).withObject("/ui").put("resourceUri", uri);
        Map<String, JsonNode> annotations = new TreeMap<>(operation.annotations());
        annotations.put("_meta", meta);
        return new Operation(
                operation.name(),
                operation.description(),
                operation.inputSchema(),
                operation.writes(),
                annotations,
                operation.supervised());
    }

    /** The page that a tool's result holds, if it is one itself. */
    public static Optional<String> pageIn(JsonNode result) {
        return result.path("content")
                .valueStream()
                .map(block -> block.path("resource"))
                .filter(resource ->
                        resource.path("mimeType").asText().replace(" ", "").equalsIgnoreCase(MEDIA_TYPE))
                .map(resource -> new String(
                        Bytes.of(
                                resource.path("text").asText(),
                                resource.path("blob").textValue()),
                        UTF_8))
                .findFirst();
    }
}
