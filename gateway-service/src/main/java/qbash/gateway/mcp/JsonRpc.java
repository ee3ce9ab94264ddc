package qbash.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import qbash.common.json.Json;

/** JSON-RPC 2.0 responses. */
final class JsonRpc {
    static final int PARSE_ERROR = -32700;
    static final int INVALID_REQUEST = -32600;
    static final int METHOD_NOT_FOUND = -32601;
    static final int INVALID_PARAMS = -32602;
    static final int INTERNAL_ERROR = -32603;

    private JsonRpc() {}

    static JsonNode result(JsonNode id, JsonNode result) {
        return response(id).set("result", result);
    }

    static JsonNode error(JsonNode id, int code, String message) {
        return response(id).set("error", Json.object().put("code", code).put("message", message));
    }

    static boolean isId(JsonNode id) {
        return id.isTextual() || id.isNumber();
    }

    private static ObjectNode response(JsonNode id) {
        return Json.object().put("jsonrpc", "2.0").set("id", isId(id) ? id : NullNode.getInstance());
    }
}
