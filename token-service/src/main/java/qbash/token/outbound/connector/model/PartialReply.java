package qbash.token.outbound.connector.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.function.Consumer;
import qbash.contracts.json.Json;
import qbash.token.outbound.egress.SseParser;

/** Reports the text of a reply while its events come, in the form of MCP's progress. */
final class PartialReply implements Consumer<Buffer> {
    private static final long INTERVAL_NANOS = Duration.ofMillis(200).toNanos();
    private static final int MAX_LENGTH = 100_000;

    private final Consumer<JsonNode> listener;
    private final StringBuilder text = new StringBuilder();
    private final SseParser parser;
    private long dueAt = System.nanoTime();
    private int reported;

    PartialReply(ProviderApi api, Consumer<JsonNode> listener) {
        this.listener = listener;
        this.parser = new SseParser(event -> text.append(api.textIn(Json.readIfAny(event.data()))));
    }

    @Override
    public void accept(Buffer chunk) {
        if (text.length() < MAX_LENGTH) {
            parser.feed(chunk.getBytes());
        }
        if (text.length() > reported && System.nanoTime() - dueAt >= 0) {
            reported = text.length();
            dueAt = System.nanoTime() + INTERVAL_NANOS;
            listener.accept(Json.object().put("progress", reported).put("message", text.toString()));
        }
    }
}
