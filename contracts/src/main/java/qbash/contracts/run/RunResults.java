package qbash.contracts.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.UUID;
import qbash.contracts.json.Json;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.text.Window;

/** A run's output as a tool result. */
public final class RunResults {
    record Remainder(UUID executionId, int totalCharacters, int outputOffset, String next) {}

    record Continuation(String conversationId, String next) {}

    private RunResults() {}

    /** {@code tool} is the one that gives the next window. */
    public static JsonNode output(RunView run, OutputRange range, String tool) {
        ObjectNode result = text(run, range, tool);
        ArrayNode content = result.withArrayProperty("content");
        for (RunView.OutputFile file : run.files()) {
            content.addObject()
                    .put("type", "resource_link")
                    .put("uri", file.url())
                    .put("name", file.name())
                    .put("mimeType", file.mediaType())
                    .put("size", file.size())
                    .put("description", "A link that the person can open in a browser.");
            if (file.base64() != null) {
                content.addObject()
                        .put("type", "image")
                        .put("data", file.base64())
                        .put("mimeType", file.mediaType());
            }
        }
        if (run.conversationId() != null) {
            content.addObject()
                    .put("type", "text")
                    .put(
                            "text",
                            Json.text(new Continuation(
                                    run.conversationId(),
                                    "To go on, pass this conversation_id with the next message.")));
        }
        return result;
    }

    private static ObjectNode text(RunView run, OutputRange range, String tool) {
        Window read = run.outputWindow() != null
                ? run.outputWindow()
                : Window.of(run.output() == null ? "null" : run.output().display(), range.offset(), range.length());
        Window window = read.within(range.length(), range.offset());
        if (window.nextOffset() == null) {
            return ToolResults.text(window.text());
        }
        String next =
                "The output goes on. Pass this execution_id and output_offset to %s for the next part.".formatted(tool);
        return ToolResults.text(
                window.text(),
                Json.text(new Remainder(run.executionId(), window.totalCharacters(), window.nextOffset(), next)));
    }
}
