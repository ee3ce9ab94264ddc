package qbash.registry.packages;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;
import qbash.common.operation.BuiltInOperations;
import qbash.common.operation.Operation;
import qbash.common.operation.PackageKey;
import qbash.common.operation.Source;
import qbash.common.operation.Tool;
import qbash.common.operation.ToolPackage;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Resource;
import qbash.registry.resource.Resources;
import qbash.registry.server.Server;
import qbash.registry.task.Task;
import qbash.registry.task.TaskDefinition;
import qbash.registry.task.Tasks;

/** Works out what a package serves now. */
@Singleton
@Transactional
class Packages {

    private final Members members;
    private final Resources resources;
    private final Tasks tasks;

    Packages(Members members, Resources resources, Tasks tasks) {
        this.members = members;
        this.resources = resources;
        this.tasks = tasks;
    }

    ToolPackage resolve(PackageKey key) {
        return switch (key.kind()) {
            case SERVER -> ofServer(find(Server.class, key));
            case TASK -> ofTask(find(Task.class, key));
            case BINDINGS ->
                ofBindings(key.organizationId(), tasks.revision(key.id()).definition());
        };
    }

    private ToolPackage ofServer(Server server) {
        List<Tool> tools = lend(
                server.organizationId(),
                server.sources().stream()
                        .map(source -> new Loan(source.resourceId(), source.addedBy(), source::tools))
                        .toList());
        Set<Source.Kind> kinds =
                tools.stream().map(tool -> tool.source().kind()).collect(Collectors.toSet());
        if (kinds.contains(Source.Kind.TASK) || kinds.contains(Source.Kind.ACCOUNT)) {
            tools.add(companion(BuiltInOperations.CHECK_TASK_STATUS));
        }
        if (kinds.contains(Source.Kind.TASK)) {
            tools.add(companion(BuiltInOperations.GET_TASK_LOGS));
        }
        return new ToolPackage(
                server.name(),
                server.instructions(),
                null,
                new ToolPackage.Waits(server.waitSeconds(), server.waitSeconds()),
                false,
                false,
                tools);
    }

    private static ToolPackage ofTask(Task task) {
        return ToolPackage.bare(
                task.name(), false, task.operations().stream().map(task::tool).toList());
    }

    private ToolPackage ofBindings(UUID organizationId, TaskDefinition definition) {
        List<Tool> tools = lend(
                organizationId,
                definition.bindings().stream()
                        .map(binding -> new Loan(binding.resourceId(), binding.boundBy(), Packages::everyTool))
                        .toList());
        return ToolPackage.bare("bindings", definition.readOnly(), tools);
    }

    /** One person's access to one source, put behind some tools. */
    private record Loan(UUID resourceId, UUID lenderId, BiFunction<OperationSource, Member, List<Tool>> tools) {}

    /** A loan gives nothing once its source is gone or its lender has left. */
    private List<Tool> lend(UUID organizationId, List<Loan> loans) {
        Map<UUID, OperationSource> sources = resources.sources(
                organizationId, loans.stream().map(Loan::resourceId).toList());
        Map<UUID, Optional<Member>> lenders = new HashMap<>();
        List<Tool> tools = new ArrayList<>();
        for (Loan loan : loans) {
            OperationSource source = sources.get(loan.resourceId());
            Optional<Member> lender =
                    lenders.computeIfAbsent(loan.lenderId(), id -> members.find(new Caller(organizationId, id)));
            if (source != null && lender.isPresent()) {
                tools.addAll(loan.tools().apply(source, lender.get()));
            }
        }
        return tools;
    }

    private static List<Tool> everyTool(OperationSource source, Member lender) {
        return source.operations().stream()
                .filter(operation -> source.serves(lender, operation))
                .map(source::tool)
                .toList();
    }

    private static Tool companion(Operation operation) {
        return new Tool(operation.name(), Source.EXECUTIONS, operation);
    }

    private <R extends Resource> R find(Class<R> kind, PackageKey key) {
        return resources
                .byId(kind, key.organizationId(), key.id())
                .orElseThrow(() ->
                        new QbashException(ErrorCode.NOT_FOUND, "This " + Resources.word(kind) + " no longer exists."));
    }
}
