package qbash.registry.task;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task as its author writes it. */
public record TaskSpec(
        String name,
        @Nullable String description,
        Task.@Nullable Status status,
        boolean readOnly,
        List<TaskInput> inputs,
        @Nullable Uses uses,
        @Nullable Integer timeoutSeconds,
        @Nullable String script,
        @Nullable String scriptFile) {

    public record Uses(List<String> folders, List<String> accounts) {}
}
