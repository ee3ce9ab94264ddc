package qbash.common.operation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/**
 * Something callable. Its MCP tool and its SDK function both come from this.
 *
 * @param annotations an upstream's title and hints, in MCP's form. Whether it only reads is for {@code writes} to say
 */
public record Operation(
        String name, String description, JsonNode inputSchema, boolean writes, Map<String, JsonNode> annotations) {
    public Operation(String name, String description, JsonNode inputSchema, boolean writes) {
        this(name, description, inputSchema, writes, Map.of());
    }

    public Operation describedAs(String text) {
        return new Operation(name, text, inputSchema, writes, annotations);
    }

    public Operation writing(boolean corrected) {
        return new Operation(name, description, inputSchema, corrected, annotations);
    }
}
