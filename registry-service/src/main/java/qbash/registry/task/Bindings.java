package qbash.registry.task;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.common.operation.Operation;
import qbash.registry.resource.Edit;
import qbash.registry.resource.Form;
import qbash.registry.resource.Loan;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Place;
import qbash.registry.resource.ResourceKind;
import qbash.registry.resource.Resources;

/** Decides whose access stands behind what a task's script may touch. */
@Singleton
class Bindings {
    record Bound(OperationSource source, UUID binderId, Place place) {
        TaskDefinition.Binding binding() {
            return new TaskDefinition.Binding(source.id(), binderId);
        }
    }

    private final Resources resources;

    Bindings(Resources resources) {
        this.resources = resources;
    }

    /** One that the task has already keeps the member who bound it. */
    List<Bound> resolve(Task task, TaskSpec.@Nullable Uses uses, Edit edit, Place place) {
        return uses == null
                ? List.of()
                : Stream.concat(
                                resolve(ResourceKind.FOLDER, uses.folders(), task, edit, place),
                                resolve(ResourceKind.ACCOUNT, uses.accounts(), task, edit, place))
                        .toList();
    }

    private Stream<Bound> resolve(ResourceKind kind, List<JsonNode> items, Task task, Edit edit, Place place) {
        List<TaskSpec.Use> uses = items.stream().map(TaskSpec.Use::read).toList();
        place.rejectRepeats(kind.plural(), uses, TaskSpec.Use::name);
        Stream.Builder<Bound> bound = Stream.builder();
        place.each(
                kind.plural(),
                uses,
                (use, at) -> resources
                        .refer(kind, use.name(), task, edit.editor(), at)
                        .ifPresent(source -> {
                            UUID present = task.loans().stream()
                                    .filter(loan -> loan.resourceId().equals(source.id()))
                                    .map(Loan::lenderId)
                                    .findFirst()
                                    .orElse(edit.editor().personId());
                            bound.add(new Bound(
                                    (OperationSource) source,
                                    edit.lender(use.boundBy(), present, at.at("bound_by")),
                                    at));
                        }));
        return bound.build();
    }

    /** A script can do all that its binders can, so whoever changes it must be able to do that too. */
    static void checkAuthor(List<Bound> bindings, Edit edit) {
        for (Bound bound : bindings) {
            OperationSource source = bound.source();
            List<Operation> lent = edit.roster()
                    .member(bound.binderId())
                    .map(source::servableBy)
                    .orElse(List.of());
            if (!source.allowsAll(edit.editor(), lent)) {
                bound.place()
                        .forbid("to change this task you need the access to %s that it runs with".formatted(source));
            }
        }
    }

    static void warnOfStopped(List<Bound> bindings, Edit edit) {
        for (Bound bound : bindings) {
            if (edit.roster()
                    .member(bound.binderId())
                    .filter(binder -> bound.source().allows(binder, Permission.USE))
                    .isEmpty()) {
                bound.place()
                        .warn(
                                "%s has no access to %s, so the script cannot use it; name yourself as bound_by to take over"
                                        .formatted(edit.roster().handle(bound.binderId()), bound.source()));
            }
        }
    }

    TaskSpec.Uses describe(Task task, Form.Lenders lenders) {
        Map<UUID, OperationSource> sources = resources.sources(task.organizationId(), task.loans());
        Map<ResourceKind, List<JsonNode>> items = new EnumMap<>(ResourceKind.class);
        for (Loan loan : task.loans()) {
            OperationSource source = requireNonNull(sources.get(loan.resourceId()));
            items.computeIfAbsent(source.kind(), _ -> new ArrayList<>())
                    .add(new TaskSpec.Use(source.name(), lenders.name(loan.lenderId())).write());
        }
        return new TaskSpec.Uses(
                items.getOrDefault(ResourceKind.FOLDER, List.of()),
                items.getOrDefault(ResourceKind.ACCOUNT, List.of()));
    }
}
