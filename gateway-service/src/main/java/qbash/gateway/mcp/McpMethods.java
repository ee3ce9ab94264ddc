package qbash.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import qbash.common.Release;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.Json;
import qbash.common.operation.Tool;
import qbash.common.operation.ToolPackage;
import qbash.gateway.pipeline.Call;
import qbash.gateway.pipeline.Gate;
import qbash.gateway.pipeline.OutcomeResults;
import qbash.gateway.pipeline.Pipeline;

/** Answers one JSON-RPC request to a server. There are no sessions, so any gateway can answer any request. */
@Singleton
class McpMethods {
    private final Pipeline pipeline;
    private final OutcomeResults results;

    McpMethods(Pipeline pipeline, OutcomeResults results) {
        this.pipeline = pipeline;
        this.results = results;
    }

    Future<JsonNode> answer(Gate gate, JsonNode request) {
        JsonNode id = request.path("id");
        String method = request.path("method").asText();
        JsonNode params = request.path("params");
        return switch (method) {
            case "initialize" ->
                pipeline.enter(gate)
                        .map(visit -> JsonRpc.result(id, introduce(visit.tools().definition(), params)));
            case "ping" -> Future.succeededFuture(JsonRpc.result(id, Json.object()));
            case "tools/list" ->
                pipeline.enter(gate)
                        .map(visit -> JsonRpc.result(id, list(visit.tools().definition())));
            case "tools/call" -> call(gate, id, params);
            default ->
                Future.succeededFuture(
                        JsonRpc.error(id, JsonRpc.METHOD_NOT_FOUND, "This server has no method '" + method + "'."));
        };
    }

    private static JsonNode introduce(ToolPackage server, JsonNode params) {
        String wanted = params.path("protocolVersion").asText();
        ObjectNode result =
                Json.object().put("protocolVersion", Revisions.SUPPORTED.contains(wanted) ? wanted : Revisions.NEWEST);
        result.putObject("capabilities").putObject("tools");
        result.putObject("serverInfo").put("name", server.name()).put("version", Release.VERSION);
        return server.instructions().isEmpty() ? result : result.put("instructions", server.instructions());
    }

    private static JsonNode list(ToolPackage server) {
        ObjectNode result = Json.object();
        ArrayNode tools = result.putArray("tools");
        for (Tool tool : server.tools()) {
            ObjectNode listed = tools.addObject()
                    .put("name", tool.name())
                    .put("description", tool.operation().description());
            listed.set("inputSchema", tool.operation().inputSchema());
            listed.putObject("annotations")
                    .put("readOnlyHint", !tool.operation().writes());
        }
        return result;
    }

    private Future<JsonNode> call(Gate gate, JsonNode id, JsonNode params) {
        JsonNode arguments = params.hasNonNull("arguments") ? params.path("arguments") : Json.object();
        if (!params.path("name").isTextual() || !arguments.isObject()) {
            return Future.succeededFuture(
                    JsonRpc.error(id, JsonRpc.INVALID_PARAMS, "tools/call takes a name and an object of arguments."));
        }
        return pipeline.call(
                        gate, new Call(tools -> tools.named(params.path("name").textValue()), arguments))
                .map(outcome -> JsonRpc.result(id, results.present(outcome)))
                .recover(failure -> failure instanceof QbashException refusal
                                && refusal.code() == ErrorCode.UNKNOWN_TOOL
                        ? Future.succeededFuture(JsonRpc.error(id, JsonRpc.INVALID_PARAMS, refusal.getMessage()))
                        : Future.failedFuture(failure));
    }
}
