package qbash.registry.server;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.registry.resource.Resource;
import qbash.registry.resource.ResourceKind;

/** A server as its author writes it. */
record ServerSpec(
        @Nullable ServerType type,
        @Nullable String instructions,
        @Nullable String guide,
        @Nullable Integer waitSeconds,
        boolean toolSearch,
        List<SourceSpec> sources) {
    record SourceSpec(
            @Nullable String task,
            @Nullable String folder,
            @Nullable String account,
            @Nullable String addedBy,
            @Nullable String prefix,
            @Nullable JsonNode tools,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, ToolChoice.Rewording> overrides) {
        static SourceSpec of(Resource source, @Nullable String addedBy, ToolChoice choice) {
            Function<ResourceKind, @Nullable String> nameIf = kind -> source.kind() == kind ? source.name() : null;
            return new SourceSpec(
                    nameIf.apply(ResourceKind.TASK),
                    nameIf.apply(ResourceKind.FOLDER),
                    nameIf.apply(ResourceKind.ACCOUNT),
                    addedBy,
                    choice.prefix(),
                    choice.tools().equals(ToolChoice.ALL) ? null : choice.tools(),
                    choice.overrides());
        }

        /** Should have one entry. */
        Map<ResourceKind, String> names() {
            Map<ResourceKind, String> names = new EnumMap<>(ResourceKind.class);
            Optional.ofNullable(task).ifPresent(name -> names.put(ResourceKind.TASK, name));
            Optional.ofNullable(folder).ifPresent(name -> names.put(ResourceKind.FOLDER, name));
            Optional.ofNullable(account).ifPresent(name -> names.put(ResourceKind.ACCOUNT, name));
            return names;
        }

        ToolChoice choice() {
            return new ToolChoice(prefix, tools == null || tools.isNull() ? ToolChoice.ALL : tools, overrides);
        }
    }
}
