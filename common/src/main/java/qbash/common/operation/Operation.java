package qbash.common.operation;

import com.fasterxml.jackson.databind.JsonNode;

/** Something callable. Its MCP tool and its SDK function both come from this. */
public record Operation(String name, String description, JsonNode inputSchema, boolean writes) {}
