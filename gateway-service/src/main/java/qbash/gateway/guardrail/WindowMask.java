package qbash.gateway.guardrail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.Set;
import qbash.contracts.guardrail.ValueScanner;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.operation.ToolResults;

/** A window of a document or a file may end in the middle of a value. So it is masked by a wider one. */
record WindowMask(JsonNode arguments, JsonNode result) {
    /** In characters. It covers a private key. */
    private static final int MARGIN = 4_000;

    private static final Set<String> OPERATIONS = Set.of("memories_get", "read_file");

    /** Nothing if the result is no window, or is all of its text. */
    static Optional<WindowMask> of(Tool tool, JsonNode arguments, JsonNode result) {
        return Optional.of(new WindowMask(arguments, result))
                .filter(window -> !(tool.target() instanceof Target.Upstream)
                        && OPERATIONS.contains(tool.operation().name())
                        && (window.offset() > 0 || description(result).has("next_offset")));
    }

    /** A file's text is a block of its own, before this. A document's is in it. */
    private static JsonNode description(JsonNode result) {
        JsonNode blocks = result.path("content");
        return Json.readIfAny(
                blocks.path(blocks.size() - 1).path("text").asText().getBytes(UTF_8));
    }

    private static String textOf(JsonNode result) {
        return (result.path("content").size() > 1
                        ? result.at("/content/0/text")
                        : description(result).path("content"))
                .asText();
    }

    private int offset() {
        return arguments.path("offset").asInt();
    }

    private int marginBefore() {
        return Math.min(MARGIN, offset());
    }

    JsonNode widerArguments() {
        ObjectNode wider = arguments
                .<ObjectNode>deepCopy()
                .put("offset", offset() - marginBefore())
                .put("max_chars", marginBefore() + textOf(result).length() + MARGIN);
        return description(result).has("version")
                ? wider.set("version", description(result).get("version"))
                : wider;
    }

    JsonNode maskedBy(JsonNode widerResult, ValueScanner scanner) {
        String wider = textOf(widerResult);
        String own = textOf(result);
        int start = own.isEmpty() ? 0 : wider.offsetByCodePoints(0, marginBefore());
        String masked = scanner.part(wider, start, start + own.length());
        return result.path("content").size() > 1
                ? ToolResults.text(masked, Json.text(description(result)))
                : ToolResults.json(((ObjectNode) description(result)).put("content", masked));
    }
}
