package qbash.contracts.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.operation.ToolResults;

/**
 * What a built-in tool answers.
 *
 * @param result in MCP's form
 * @param runId the run that it is about
 * @param again if that is worth waiting for, the arguments with which to ask afterwards. They change nothing
 * @param page where the console shows what it has changed, with the result's keys in braces
 */
public record BuiltInResult(
        JsonNode result,
        @Nullable UUID runId,
        @Nullable JsonNode again,
        @Nullable String page) {
    public BuiltInResult {
        again = again == null || again.isNull() ? null : again;
    }

    public static BuiltInResult of(Object value) {
        return ofContent(ToolResults.json(value));
    }

    public static BuiltInResult ofContent(JsonNode result) {
        return new BuiltInResult(result, null, null, null);
    }

    public BuiltInResult about(UUID run) {
        return new BuiltInResult(result, run, again, page);
    }

    public BuiltInResult askAgainIf(boolean worthWaiting, Record arguments) {
        return worthWaiting
                ? new BuiltInResult(result, runId, Json.object(arguments).removeNulls(), page)
                : this;
    }

    public BuiltInResult shownAt(String path) {
        return new BuiltInResult(result, runId, again, path);
    }
}
