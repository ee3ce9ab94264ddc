package qbash.gateway.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.function.Consumer;
import qbash.common.json.Json;

/** A reply of server-sent events. Nothing is sent before the first write, and any thread may write. */
public final class EventStream {
    static final String MEDIA_TYPE = "text/event-stream";

    private final RoutingContext exchange;
    private final Context home;
    private final Future<Void> over;

    /** Call on the connection's own context. */
    public EventStream(RoutingContext exchange) {
        this.exchange = exchange;
        this.home = exchange.vertx().getOrCreateContext();
        this.over = Endpoint.over(exchange);
    }

    /** Completes when the reply has ended, in whatever form, or the client has gone. */
    public Future<Void> over() {
        return over;
    }

    public void send(JsonNode message) {
        write(Buffer.buffer("event: message\ndata: ")
                .appendBytes(Json.bytes(message))
                .appendString("\n\n"));
    }

    /** A comment, which clients ignore and proxies take for a sign of life. */
    public void keepAlive() {
        write(Buffer.buffer(":\n\n"));
    }

    public void end() {
        whileOpen(HttpServerResponse::end);
    }

    private void write(Buffer event) {
        whileOpen(response -> {
            if (response.writeQueueFull()) {
                // The client has stopped reading, and what it leaves unread would pile up here.
                response.reset();
                return;
            }
            if (!response.headWritten()) {
                response.setChunked(true)
                        .putHeader(HttpHeaders.CONTENT_TYPE, MEDIA_TYPE)
                        .putHeader(HttpHeaders.CACHE_CONTROL, "no-store, no-transform")
                        .putHeader("X-Accel-Buffering", "no");
            }
            response.write(event);
        });
    }

    private void whileOpen(Consumer<HttpServerResponse> action) {
        home.runOnContext(_ -> {
            HttpServerResponse response = exchange.response();
            if (!response.ended() && !response.closed()) {
                action.accept(response);
            }
        });
    }
}
