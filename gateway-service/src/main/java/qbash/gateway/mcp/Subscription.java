package qbash.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.function.Function;
import qbash.common.json.Json;
import qbash.common.operation.ToolPackage;

/**
 * What to send on a list-changed stream, which differs between the two eras.
 *
 * @param opening the first message, if there is one
 * @param changed the notification, if the client wants it
 * @param closing makes the last message, when it is we who end the stream
 */
record Subscription(
        Optional<JsonNode> opening, Optional<JsonNode> changed, Function<ToolPackage, Optional<JsonNode>> closing) {
    private static final String CHANGED = "notifications/tools/list_changed";
    private static final String TOOLS = "toolsListChanged";

    static Subscription legacy() {
        return new Subscription(
                Optional.empty(), Optional.of(JsonRpc.notification(CHANGED, Json.object())), _ -> Optional.empty());
    }

    static Subscription requestedBy(Request request) {
        JsonNode wanted = request.params().path("notifications");
        if (!wanted.isObject()) {
            throw RpcError.invalidParams("subscriptions/listen takes an object of notifications.");
        }
        if (wanted.has("taskIds") && !request.declares(TasksExtension.NAME)) {
            throw RpcError.missingExtension(TasksExtension.NAME);
        }
        if (request.id().asText().length() > 1_000) {
            throw RpcError.invalidRequest("A subscription's id may have up to 1,000 characters.");
        }
        // The stream may last for days, so it keeps the id and lets go of whatever else was sent.
        JsonNode id = request.id();
        Request kept = new Request(Json.object().set("id", id), request.revision());
        boolean tools = wanted.path(TOOLS).booleanValue();
        JsonNode honoured =
                tagged(id).set("notifications", tools ? Json.object().put(TOOLS, true) : Json.object());
        return new Subscription(
                Optional.of(JsonRpc.notification("notifications/subscriptions/acknowledged", honoured)),
                tools ? Optional.of(JsonRpc.notification(CHANGED, tagged(id))) : Optional.empty(),
                server -> Optional.of(Responses.to(kept, server, tagged(id))));
    }

    private static ObjectNode tagged(JsonNode id) {
        ObjectNode fields = Json.object();
        fields.putObject("_meta").set(Request.RESERVED + "subscriptionId", id);
        return fields;
    }
}
