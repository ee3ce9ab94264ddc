package qbash.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.operation.Source;
import qbash.common.operation.Tool;
import qbash.common.operation.ToolPackage;

/** One version of a package, indexed for calls. */
public final class LoadedPackage {
    private final ToolPackage definition;
    private final Map<String, Tool> byName = new HashMap<>();
    private final Set<UUID> taskIds = new HashSet<>();
    private final IdentityHashMap<Tool, ArgumentCheck> checks = new IdentityHashMap<>();

    LoadedPackage(ToolPackage definition) {
        this.definition = definition;
        for (Tool tool : definition.tools()) {
            byName.put(tool.name(), tool);
            checks.put(tool, new ArgumentCheck(tool));
            if (tool.source().kind() == Source.Kind.TASK) {
                taskIds.add(tool.source().resourceId());
            }
        }
    }

    public ToolPackage definition() {
        return definition;
    }

    public Tool named(String name) {
        Tool tool = byName.get(name);
        if (tool == null) {
            throw new QbashException(
                    ErrorCode.UNKNOWN_TOOL,
                    "This server has no tool named '%s'. Refresh your list of tools.".formatted(name));
        }
        return tool;
    }

    boolean serves(Tool earlier) {
        return checks.containsKey(earlier)
                || definition.tools().stream()
                        .anyMatch(tool -> Objects.equals(
                                        tool.source().id(), earlier.source().id())
                                && tool.operation()
                                        .name()
                                        .equals(earlier.operation().name()));
    }

    boolean servesTask(UUID taskId) {
        return taskIds.contains(taskId);
    }

    ArgumentCheck argumentCheck(Tool tool) {
        return requireNonNull(checks.get(tool));
    }
}
