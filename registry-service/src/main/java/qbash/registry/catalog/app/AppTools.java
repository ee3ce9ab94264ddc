package qbash.registry.catalog.app;

import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.registry.catalog.naming.ToolNames;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.OperationSelection;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Binding;
import qbash.registry.catalog.task.Task;
import qbash.registry.identity.organization.Member;

/** The tools that an app's page can call. */
@Singleton
public class AppTools {
    private final ResourceRepository resources;

    AppTools(ResourceRepository resources) {
        this.resources = resources;
    }

    /** By the names that the page knows. Of two with one name, the first has it. */
    public List<Tool> ofPage(App app, boolean draft, Function<UUID, Optional<Member>> members) {
        Map<String, Tool> tools = new LinkedHashMap<>();
        Operation status = BuiltInOperations.CHECK_TASK_STATUS;
        tools.put(
                status.name(),
                new Tool(
                        status.name(),
                        Source.EXECUTIONS,
                        status,
                        new Target.Execution(Target.Execution.Action.STATUS)));
        BuiltInOperations.APP_RECORDS.forEach(operation ->
                tools.put(operation.name(), new Tool(operation.name(), app.source(), operation, new Target.BuiltIn())));
        List<Binding> bindings = (draft ? Optional.of(app.latest()) : app.published())
                .map(revision -> revision.definition().bindings())
                .orElse(List.of());
        Map<UUID, OperationProvider> sources = resources.sources(
                app.organizationId(), bindings.stream().map(Binding::delegation).toList());
        for (Binding binding : bindings) {
            OperationProvider source = sources.get(binding.resourceId());
            if (source != null) {
                new OperationSelection(binding.tools())
                        .servedFrom(source.servableBy(members.apply(binding.boundBy()))).stream()
                                .map(operation -> draft && source instanceof Task task && app.goesWithDraftOf(task)
                                        ? task.toolAt(task.latest())
                                        : source.tool(operation))
                                .map(tool -> tool.named(
                                        source.isSingleOperation()
                                                ? tool.name()
                                                : ToolNames.snakeCase(source.name()) + "_" + tool.name()))
                                .forEach(tool -> tools.putIfAbsent(tool.name(), tool));
            }
        }
        return List.copyOf(tools.values());
    }
}
