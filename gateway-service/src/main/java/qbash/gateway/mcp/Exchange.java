package qbash.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.UUID;
import qbash.gateway.http.Accepted;
import qbash.gateway.http.EventStream;
import qbash.gateway.http.Reply;
import qbash.gateway.pipeline.Gate;

/** One HTTP request to a server. Its reply is JSON, unless a notification goes first or the client takes only events. */
final class Exchange {
    private final MultiMap headers;
    private final HttpServerResponse reply;
    private final Gate gate;
    private final Accepted accepted;
    private final EventStream stream;
    private boolean streaming;
    private boolean answered;

    Exchange(RoutingContext http, Gate gate) {
        this.headers = http.request().headers();
        this.reply = http.response();
        this.gate = gate;
        this.accepted = Accepted.by(http.request());
        this.stream = new EventStream(http);
    }

    MultiMap headers() {
        return headers;
    }

    Gate gate() {
        return gate;
    }

    EventStream stream() {
        return stream;
    }

    boolean acceptsEvents() {
        return accepted.events();
    }

    /** Nothing is kept under the id, and it is never read back. Some clients open no change stream without one. */
    void giveSessionId() {
        reply.putHeader("Mcp-Session-Id", UUID.randomUUID().toString());
    }

    synchronized void sendAhead(JsonNode notification) {
        if (!answered) {
            streaming = true;
            stream.send(notification);
        }
    }

    synchronized Reply answer(JsonNode response) {
        answered = true;
        if (accepted.json() && !streaming) {
            return Reply.json(200, response);
        }
        stream.send(response);
        stream.end();
        return Reply.STREAMED;
    }

    /** A failure that is not JSON-RPC's keeps its own HTTP status, if that can still be sent. */
    synchronized Future<Reply> fail(JsonNode id, Throwable failure) {
        answered = true;
        if (!streaming && !(failure instanceof RpcError)) {
            return Future.failedFuture(failure);
        }
        RpcError error = RpcError.from(failure);
        JsonNode response = JsonRpc.error(id, error);
        return Future.succeededFuture(
                streaming || error.status() == 200 ? answer(response) : Reply.json(error.status(), response));
    }
}
