package qbash.gateway.packages;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.credential.Tokens;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.ToolPackage;
import qbash.gateway.schema.PortableSchema;
import qbash.gateway.schema.SchemaOutline;

/**
 * A package's tools as clients see them, ready to send.
 *
 * @param digests for the tools, the resources and the prompts: each differs between two listings just when that list does
 */
public record ToolListing(JsonText tools, Map<String, String> digests) {
    private static final List<String> HINTS = List.of("destructiveHint", "idempotentHint", "openWorldHint");

    static ToolListing of(ToolPackage server, RelayedContents contents) {
        boolean guided = server.guide() != null;
        Stream<ObjectNode> own = server.tools().stream()
                .filter(tool -> AppViews.isForModels(tool.operation()) || AppViews.isForViews(tool.operation()))
                .filter(tool -> !server.toolSearch() || GatewayTools.isAlwaysListed(tool))
                .map(tool -> describe(
                        tool, guided && !GatewayTools.isCompanion(tool) && AppViews.isForModels(tool.operation())));
        String text =
                Stream.concat(added(server).stream(), own).map(Json::text).collect(Collectors.joining(",", "[", "]"));
        return new ToolListing(
                new JsonText(text),
                Map.of(
                        "tools", Tokens.hash(text),
                        "resources", Tokens.hash(Json.bytes(List.of(contents.resources(), contents.templates()))),
                        "prompts", Tokens.hash(Json.bytes(contents.prompts()))));
    }

    private static List<ObjectNode> added(ToolPackage server) {
        List<ObjectNode> added = new ArrayList<>();
        if (server.guide() != null) {
            added.add(describe(GatewayTools.READ_GUIDE, false));
        }
        if (server.toolSearch()) {
            ObjectNode call = describe(GatewayTools.CALL, server.guide() != null);
            call.withObjectProperty("annotations")
                    .put(
                            "readOnlyHint",
                            server.tools().stream()
                                    .noneMatch(tool -> tool.operation().writes()));
            added.addAll(List.of(describe(GatewayTools.SEARCH, false), describe(GatewayTools.DESCRIBE, false), call));
        }
        return added;
    }

    /** There is no {@code outputSchema}, because any call may answer with an execution id. */
    static ObjectNode describe(Tool tool, boolean needsGuideToken) {
        Operation operation = tool.operation();
        PortableSchema schema = new PortableSchema(operation.inputSchema());
        ObjectNode listed = Json.object().put("name", tool.name()).put("description", operation.description());
        ObjectNode input = schema.listed();
        if (tool.source().kind() == Source.Kind.GENERAL) {
            SchemaOutline.shorten(input);
        }
        if (needsGuideToken) {
            GuideTokens.addTo(input, schema);
        }
        listed.set("inputSchema", input);
        ObjectNode annotations = listed.putObject("annotations").put("readOnlyHint", !operation.writes());
        // One value of the wrong type makes some clients refuse the whole list.
        if (operation.annotations().get("title") instanceof TextNode title) {
            listed.set("title", title);
            annotations.set("title", title);
        }
        if (operation.annotations().get("_meta") instanceof ObjectNode meta) {
            listed.set("_meta", meta);
        }
        for (String name : HINTS) {
            if (operation.annotations().get(name) instanceof BooleanNode hint) {
                annotations.set(name, hint);
            }
        }
        return listed;
    }
}
