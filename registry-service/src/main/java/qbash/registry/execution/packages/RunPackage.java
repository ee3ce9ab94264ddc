package qbash.registry.execution.packages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.registry.catalog.account.connector.AllowedConnectors;
import qbash.registry.catalog.naming.ToolNames;
import qbash.registry.catalog.resource.BuiltInToolProvider;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.ToolChange;
import qbash.registry.catalog.task.Binding;
import qbash.registry.catalog.task.TaskDefinition;
import qbash.registry.identity.organization.Member;

/**
 * What a run can call, and which of that its agent is offered.
 *
 * @param own the tools that come from no binding
 * @param variables its agent's
 */
record RunPackage(List<Tool> own, Map<String, String> variables, boolean hasFileInputs) {
    private static final Source OF_THE_TASK = new Source(Source.Kind.GENERAL, null, "task");

    static RunPackage ofBuild(BuiltInToolProvider builtIns) {
        return new RunPackage(builtIns.builderTools(), Map.of(), false);
    }

    static RunPackage of(TaskDefinition task, AllowedConnectors allowed, BuiltInToolProvider builtIns) {
        List<Tool> own = new ArrayList<>(tools(Source.FILES, BuiltInOperations.FILE_TRANSFER, new Target.BuiltIn()));
        own.addAll(tools(OF_THE_TASK, List.of(BuiltInOperations.READ_STATE), new Target.BuiltIn()));
        own.addAll(tools(
                OF_THE_TASK,
                List.of(BuiltInOperations.REVEAL_SECRETS),
                new Target.RevealedSecrets(task.revealedSecretIds())));
        task.hosts().stream()
                .filter(declared -> allowed.allowsHost(declared.host().host()))
                .forEach(declared -> own.addAll(tools(
                        new Source(Source.Kind.HOST, null, declared.host().toString()),
                        List.of(BuiltInOperations.HOST_REQUEST),
                        new Target.Host(declared.reads(), task.hostSecrets(), null))));
        if (task.kind() == TaskDefinition.Kind.SCRIPT) {
            own.addAll(builtIns.checkpointTools());
        }
        if (task.agent() != null) {
            own.addAll(builtIns.agentTools(task.agent()));
        }
        if (task.mayAsk()) {
            own.add(builtIns.askQuestion());
        }
        return new RunPackage(
                own,
                task.agent() == null ? Map.of() : task.agent().variables(),
                !task.plan().fileInputs().isEmpty());
    }

    /** With what only some runs of a task need. Guardrails see its output as the result of a tool of the task's name. */
    RunPackage forRun(UUID runId, String taskName, boolean hasFiles) {
        Source task = new Source(Source.Kind.GENERAL, runId, ToolNames.snakeCase(taskName));
        return new RunPackage(
                Stream.concat(
                                own.stream(),
                                tools(task, List.of(BuiltInOperations.CHECK_OUTPUT), new Target.RunOutput()).stream())
                        .toList(),
                variables,
                hasFileInputs || hasFiles);
    }

    private static List<Tool> tools(Source source, List<Operation> operations, Target target) {
        return operations.stream()
                .map(operation -> new Tool(operation.name(), source, operation, target))
                .toList();
    }

    List<Tool> delegated(Binding binding, OperationProvider provider, Optional<Member> binder) {
        Map<String, String> wanted = new HashMap<>(variables);
        wanted.keySet().retainAll(provider.variableNames());
        Source source = provider.source().asCallerIf(binding.eachCaller()).with(wanted);
        return binding.select(provider.servableBy(binder)).stream()
                .map(operation -> new Tool(
                        operation.name(),
                        source,
                        operation,
                        provider.target(operation),
                        forAgents(binding, provider, operation)))
                .toList();
    }

    /** What cannot be undone is offered only if the author has named it, and an upstream's new tool once it is accepted. */
    private static Tool.@Nullable ForAgents forAgents(
            Binding binding, OperationProvider provider, Operation operation) {
        if (provider.isModel()
                || !provider.lists(operation)
                || !AppViews.isForModels(operation)
                || provider.changeOf(operation.name()).filter(ToolChange::isNew).isPresent()
                || (operation.name().equals("memories_delete") && !binding.names(operation))) {
            return null;
        }
        return provider.source().kind() != Source.Kind.ACCOUNT || binding.isUnsupervised(operation)
                ? Tool.ForAgents.FREE
                : Tool.ForAgents.WITH_PERMISSION;
    }

    /** An agent is offered the file reader only where an input, an account or a task may give it a file. */
    List<Tool> besides(List<Tool> bound, Tool reader) {
        boolean meetsFiles = hasFileInputs
                || bound.stream()
                        .anyMatch(tool -> tool.forAgents() != null && !(tool.target() instanceof Target.Folder));

        return Stream.of(bound, own, List.of(meetsFiles ? reader.offeredToAgents() : reader))
                .flatMap(List::stream)
                .toList();
    }
}
