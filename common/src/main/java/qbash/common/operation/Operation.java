package qbash.common.operation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something callable. Its MCP tool and its SDK function both come from this.
 *
 * @param annotations an upstream's title, hints and {@code _meta}, in MCP's form. Whether it only reads is for
 *     {@code writes} to say
 * @param supervised whether each call waits for a person to approve it
 * @param route what its connector needs to make the call. For a general tool, the route of the API that the gateway
 *     calls; an empty one means a folder's operation
 */
public record Operation(
        String name,
        String description,
        JsonNode inputSchema,
        boolean writes,
        Map<String, JsonNode> annotations,
        boolean supervised,
        @Nullable JsonNode route) {
    public Operation {
        route = route == null || route.isNull() ? null : route;
    }

    public Operation(String name, String description, JsonNode inputSchema, boolean writes) {
        this(name, description, inputSchema, writes, Map.of());
    }

    public Operation(
            String name, String description, JsonNode inputSchema, boolean writes, Map<String, JsonNode> annotations) {
        this(name, description, inputSchema, writes, annotations, false, null);
    }

    public Operation describedAs(String text) {
        return new Operation(name, text, inputSchema, writes, annotations, supervised, route);
    }

    public Operation governed(boolean corrected, boolean asks) {
        return new Operation(name, description, inputSchema, corrected, annotations, asks, route);
    }

    public Operation routed(@Nullable JsonNode by) {
        return new Operation(name, description, inputSchema, writes, annotations, supervised, by);
    }
}
