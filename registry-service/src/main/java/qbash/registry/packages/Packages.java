package qbash.registry.packages;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;
import qbash.common.operation.PackageKey;
import qbash.common.operation.Tool;
import qbash.common.operation.ToolPackage;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.resource.Loan;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Resource;
import qbash.registry.resource.Resources;
import qbash.registry.server.Server;
import qbash.registry.server.ServerSource;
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
        Map<UUID, ServerSource> held =
                server.sources().stream().collect(Collectors.toMap(ServerSource::resourceId, source -> source));
        return server.asPackage(lend(
                server.organizationId(),
                server.loans(),
                (source, adder) -> requireNonNull(held.get(source.id())).tools(source, adder)));
    }

    private static ToolPackage ofTask(Task task) {
        return ToolPackage.bare(
                task.name(), false, task.operations().stream().map(task::tool).toList());
    }

    private ToolPackage ofBindings(UUID organizationId, TaskDefinition definition) {
        List<Tool> tools = lend(
                organizationId,
                definition.loans(),
                (source, binder) ->
                        source.servableBy(binder).stream().map(source::tool).toList());
        return ToolPackage.bare("bindings", definition.readOnly(), tools);
    }

    /** A loan gives nothing once its source is gone or its lender has left. */
    private List<Tool> lend(
            UUID organizationId, List<Loan> loans, BiFunction<OperationSource, Member, List<Tool>> toolsOf) {
        Map<UUID, OperationSource> sources = resources.sources(organizationId, loans);
        Map<UUID, Optional<Member>> lenders = new HashMap<>();
        List<Tool> tools = new ArrayList<>();
        for (Loan loan : loans) {
            OperationSource source = sources.get(loan.resourceId());
            Optional<Member> lender =
                    lenders.computeIfAbsent(loan.lenderId(), id -> members.find(new Caller(organizationId, id)));
            if (source != null && lender.isPresent()) {
                tools.addAll(toolsOf.apply(source, lender.get()));
            }
        }
        return tools;
    }

    private <R extends Resource> R find(Class<R> type, PackageKey key) {
        return resources
                .byId(type, key.organizationId(), key.id())
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "This has just been deleted."));
    }
}
