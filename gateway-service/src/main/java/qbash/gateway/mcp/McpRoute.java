package qbash.gateway.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.Json;
import qbash.gateway.GatewaySettings;
import qbash.gateway.http.Bodies;
import qbash.gateway.http.Endpoint;
import qbash.gateway.http.Reply;
import qbash.gateway.pipeline.Gate;
import qbash.gateway.pipeline.Gates;

/** Streamable HTTP: the transport's rules, up to the point where a message is known to be a request. */
@Singleton
class McpRoute {
    private static final int MAX_BATCH = 20;

    private final Gates gates;
    private final Bodies bodies;
    private final McpMethods methods;
    private final String ownOrigin;

    McpRoute(Gates gates, Bodies bodies, McpMethods methods, GatewaySettings settings) {
        this.gates = gates;
        this.bodies = bodies;
        this.methods = methods;
        this.ownOrigin =
                settings.publicUrl().getScheme() + "://" + settings.publicUrl().getRawAuthority();
    }

    void register(@Observes Router router) {
        router.route("/mcp/execution/:slug").handler(Endpoint.serve(this::answer));
    }

    private Future<Reply> answer(RoutingContext exchange) {
        HttpServerRequest request = exchange.request();
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null && !origin.equals(ownOrigin)) {
            throw new QbashException(ErrorCode.FORBIDDEN, "Pages at this origin may not call the server.");
        }
        Gate gate = gates.toServer(request.headers(), exchange.pathParam("slug"));
        return gate.admit().compose(_ -> {
            if (!request.method().equals(HttpMethod.POST)) {
                exchange.response().putHeader(HttpHeaders.ALLOW, "POST");
                throw new QbashException(
                        ErrorCode.METHOD_NOT_ALLOWED, "This server has no event stream or session. Use POST.");
            }
            String revision = requireNonNullElse(request.getHeader("MCP-Protocol-Version"), Revisions.OLDEST);
            return bodies.read(request).compose(body -> answerBody(gate, revision, body));
        });
    }

    private Future<Reply> answerBody(Gate gate, String revision, Buffer body) {
        JsonNode content;
        try {
            content = Json.readRequest(body.getBytes());
        } catch (QbashException unreadable) {
            return refuse(MissingNode.getInstance(), JsonRpc.PARSE_ERROR, unreadable.getMessage());
        }
        if (!Revisions.SUPPORTED.contains(revision)
                && !content.path("method").asText().equals("initialize")) {
            return refuse(
                    content.path("id"),
                    JsonRpc.INVALID_REQUEST,
                    "This server speaks the MCP revisions " + String.join(", ", Revisions.SUPPORTED) + ".");
        }
        if (content.isArray()
                && (!revision.equals(Revisions.OLDEST) || content.isEmpty() || content.size() > MAX_BATCH)) {
            return refuse(
                    content,
                    JsonRpc.INVALID_REQUEST,
                    "Only %s has batches, of 1 to %d messages.".formatted(Revisions.OLDEST, MAX_BATCH));
        }
        List<JsonNode> messages = content.isArray() ? content.valueStream().toList() : List.of(content);
        if (!messages.stream().allMatch(McpRoute::isMessage)) {
            return refuse(content.path("id"), JsonRpc.INVALID_REQUEST, "This is not a JSON-RPC 2.0 message.");
        }
        List<JsonNode> requests = messages.stream()
                .filter(message -> message.has("method") && message.has("id"))
                .toList();
        if (requests.isEmpty()) {
            return Future.succeededFuture(Reply.empty(202));
        }
        return (content.isArray() ? answerBatch(gate, requests) : methods.answer(gate, content))
                .map(response -> Reply.json(200, response));
    }

    /** One at a time, and each with its own error: a status for the whole batch would have the client repeat all of it. */
    private Future<JsonNode> answerBatch(Gate gate, List<JsonNode> requests) {
        Future<ArrayNode> responses = Future.succeededFuture(Json.MAPPER.createArrayNode());
        for (JsonNode request : requests) {
            responses = responses.compose(earlier -> methods.answer(gate, request)
                    .otherwise(failure -> JsonRpc.error(
                            request.path("id"),
                            JsonRpc.INTERNAL_ERROR,
                            QbashException.from(failure).getMessage()))
                    .map(earlier::add));
        }
        return responses.map(all -> all);
    }

    /** A request, a notification, or a client's response. */
    private static boolean isMessage(JsonNode message) {
        boolean asks = message.path("method").isTextual() && (!message.has("id") || JsonRpc.isId(message.path("id")));
        boolean answers = !message.has("method") && (message.has("result") || message.has("error"));
        return message.path("jsonrpc").asText().equals("2.0") && (asks || answers);
    }

    private static Future<Reply> refuse(JsonNode id, int code, String message) {
        return Future.succeededFuture(Reply.json(400, JsonRpc.error(id, code, message)));
    }
}
