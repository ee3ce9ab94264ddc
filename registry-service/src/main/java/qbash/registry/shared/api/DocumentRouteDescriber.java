package qbash.registry.shared.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Operation;

/** Describes the routes that are a folder's or a graph's operations from those operations, so that the two cannot differ. */
final class DocumentRouteDescriber {
    private static final String OPERATION = "x-operation";

    private DocumentRouteDescriber() {}

    static void complete(ObjectNode description) {
        Map<String, Operation> operations = Stream.of(
                        BuiltInOperations.MEMORY,
                        BuiltInOperations.FOLDER_UPKEEP,
                        BuiltInOperations.GRAPH,
                        BuiltInOperations.GRAPH_UPKEEP)
                .flatMap(List::stream)
                .collect(Collectors.toMap(Operation::name, operation -> operation));
        description
                .path("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, route) -> {
                    if (route.has(OPERATION)) {
                        Operation operation = requireNonNull(
                                operations.get(route.path(OPERATION).asText()));
                        describe((ObjectNode) route, path, method.matches("get|delete"), operation);
                    }
                }));
    }

    private static void describe(ObjectNode route, String path, boolean byQuery, Operation operation) {
        route.put("summary", operation.description())
                .putArray("tags")
                .add(path.startsWith("/graphs") ? "graphs" : "documents");
        ArrayNode parameters = route.putArray("parameters");
        ObjectNode schema = operation.inputSchema().deepCopy();
        ObjectNode properties = schema.withObjectProperty("properties");
        for (String name : List.of("folder", "graph", "memory_id", "import_id")) {
            if (path.contains("{" + name + "}")) {
                parameters.addObject().put("$ref", "#/components/parameters/" + name);
                properties.remove(name);
                schema.withArrayProperty("required")
                        .removeIf(key -> key.asText().equals(name));
            }
        }
        if (!byQuery) {
            route.withObject("/requestBody/content/application~1json").set("schema", schema);
            return;
        }
        if (operation.name().equals("memories_get")) {
            properties.remove("name");
        }
        properties.forEachEntry((name, property) -> {
            ObjectNode parameter = parameters
                    .addObject()
                    .put("name", name)
                    .put("in", "query")
                    .put(
                            "required",
                            schema.path("required")
                                    .valueStream()
                                    .anyMatch(key -> key.asText().equals(name)));
            boolean asJson = property.path("type").asText().equals("object");
            (asJson ? parameter.withObject("/content/application~1json") : parameter).set("schema", property);
        });
    }
}
