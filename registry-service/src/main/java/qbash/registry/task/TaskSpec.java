package qbash.registry.task;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.common.json.Json;

/** A task as its author writes it. */
record TaskSpec(
        Task.@Nullable Status status,
        boolean readOnly,
        List<TaskInput> inputs,
        @Nullable Uses uses,
        @Nullable Integer timeoutSeconds,
        @Nullable String script,
        @Nullable String scriptFile) {
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Uses(List<JsonNode> folders, List<JsonNode> accounts) {}

    /** An item of {@link Uses}, which is written as its name alone unless it has more to say. */
    record Use(String name, @Nullable String boundBy) {
        static Use read(JsonNode item) {
            return item.isTextual() ? new Use(item.textValue(), null) : Json.convert(item, Use.class);
        }

        JsonNode write() {
            return Json.tree(boundBy == null ? name : this);
        }
    }
}
