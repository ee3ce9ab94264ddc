package qbash.token.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpHeaders;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import qbash.common.error.QbashException;
import qbash.common.json.Json;
import qbash.common.text.Sizes;
import qbash.token.mcp.UpstreamFailure.Kind;

/** One POST of Streamable HTTP, and the JSON or event stream that answers it, within a time and a size. */
final class Exchange {
    /** {@code response} is missing for a notification, and when the upstream redirects. */
    record Answer(
            JsonNode response,
            @Nullable String sessionId,
            @Nullable String redirect) {}

    /** Each costs us a request, so an upstream cannot have as many as it likes. */
    private static final int MAX_SERVER_REQUESTS = 32;

    private final HttpClientRequest request;
    private final JsonNode id;
    private final long maxBytes;
    private final Consumer<JsonNode> onServerRequest;
    private final Promise<Answer> answer = Promise.promise();
    private long received;
    private int serverRequests;
    private String hint = "Check the account's URL.";

    /** {@code id} is that of the request being sent, or missing if no response is due. */
    Exchange(HttpClientRequest request, JsonNode id, long maxBytes, Consumer<JsonNode> onServerRequest) {
        this.request = request;
        this.id = id;
        this.maxBytes = maxBytes;
        this.onServerRequest = onServerRequest;
    }

    Future<Answer> send(Vertx vertx, JsonNode message, Duration timeout) {
        // The timer outlives the answer, to hang up on a stream that the upstream leaves open.
        long timer = vertx.setTimer(Math.max(1, timeout.toMillis()), _ -> abort("It did not answer in time."));
        request.send(Buffer.buffer(Json.bytes(message))).compose(this::read).onComplete(ended -> {
            vertx.cancelTimer(timer);
            answer.tryFail(
                    ended.succeeded()
                            ? new UpstreamFailure(Kind.UNANSWERED, "Its answer was not an MCP response. " + hint)
                            : new UpstreamFailure(Kind.BROKEN, "The connection closed before it answered."));
        });
        return answer.future();
    }

    private Future<Void> read(HttpClientResponse response) {
        String sessionId = response.getHeader("Mcp-Session-Id");
        Consumer<byte[]> onMessage = json -> accept(parse(json), sessionId);
        if (response.statusCode() == 200
                && String.valueOf(response.getHeader(HttpHeaders.CONTENT_TYPE)).startsWith("text/event-stream")) {
            SseParser events = new SseParser(onMessage);
            if (id.isMissingNode()) {
                answer.tryComplete(new Answer(id, sessionId, null));
            }
            return readChunks(response, chunk -> events.feed(chunk.getBytes()));
        }
        Buffer body = Buffer.buffer();
        return readChunks(response, body::appendBuffer).onSuccess(_ -> {
            int status = response.statusCode();
            if (status == 307 || status == 308) {
                answer.tryComplete(new Answer(
                        MissingNode.getInstance(), null, String.valueOf(response.getHeader(HttpHeaders.LOCATION))));
            } else if (status >= 300) {
                answer.tryFail(refusal(status, parse(body.getBytes())));
            } else if (id.isMissingNode()) {
                answer.tryComplete(new Answer(id, sessionId, null));
            } else {
                onMessage.accept(body.getBytes());
            }
        });
    }

    private Future<Void> readChunks(HttpClientResponse response, Consumer<Buffer> onChunk) {
        return response.handler(chunk -> {
                    received += chunk.length();
                    if (received > maxBytes) {
                        abort("Its answer is over the limit of %s.".formatted(Sizes.describe(maxBytes)));
                    } else {
                        onChunk.accept(chunk);
                    }
                })
                .end();
    }

    private void accept(JsonNode message, @Nullable String sessionId) {
        if (message.has("method") && message.has("id")) {
            if (!id.isMissingNode() && serverRequests++ < MAX_SERVER_REQUESTS) {
                onServerRequest.accept(message);
            }
        } else if (message.has("id") && message.path("id").asText().equals(id.asText())) {
            answer.tryComplete(new Answer(message, sessionId, null));
        }
    }

    private UpstreamFailure refusal(int status, JsonNode body) {
        String message = "It answered HTTP %d. %s"
                .formatted(status, body.at("/error/message").asText())
                .strip();
        if (status >= 500) {
            return new UpstreamFailure(Kind.UNANSWERED, message);
        }
        // The specification says 404 for a forgotten session. Servers written after the SDKs' examples say 400.
        if ((status == 404 || status == 400) && request.headers().contains("Mcp-Session-Id")) {
            return new UpstreamFailure(Kind.SESSION_GONE, message);
        }
        boolean credential = status == 401 || status == 403;
        return new UpstreamFailure(
                Kind.REFUSED,
                message + (credential ? " Check the account's credential." : " Check the account's URL."));
    }

    private void abort(String reason) {
        answer.tryFail(new UpstreamFailure(Kind.UNANSWERED, reason));
        request.reset();
    }

    private JsonNode parse(byte[] json) {
        try {
            return Json.readRequest(json);
        } catch (QbashException unreadable) {
            hint = unreadable.getMessage() + " Check the account's URL.";
            return MissingNode.getInstance();
        }
    }
}
