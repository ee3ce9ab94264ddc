package qbash.registry.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import qbash.registry.resource.Visibility;

/** A server as its author writes it. */
public record ServerSpec(
        String name,
        @Nullable String description,
        String slug,
        @Nullable Visibility access,
        @Nullable String instructions,
        @Nullable Integer waitSeconds,
        List<SourceSpec> sources) {

    public record SourceSpec(
            @Nullable String task,
            @Nullable String folder,
            @Nullable String account,
            @Nullable String prefix,
            @Nullable JsonNode tools,
            Map<String, ToolChoice.Rewording> overrides) {

        ToolChoice choice() {
            return new ToolChoice(prefix, tools == null || tools.isNull() ? TextNode.valueOf("all") : tools, overrides);
        }
    }
}
