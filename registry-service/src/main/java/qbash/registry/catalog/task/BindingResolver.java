package qbash.registry.catalog.task;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Operation;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.OperationSelection;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.shared.api.ValidationContext;

/** Decides whose access stands behind what a task's script or an app's page may touch. */
@Singleton
public class BindingResolver {
    record Bound(Resource holder, OperationProvider source, Binding binding, ValidationContext validation) {
        /** A script can do all that its binders can, so whoever changes it must be able to do that too. */
        void checkAuthor(Edit edit) {
            List<Operation> lent =
                    binding.select(source.servableBy(edit.directory().member(binding.boundBy())));
            if (!source.allowsAll(edit.editor(), lent)) {
                validation.forbid("to change this %s you need the access to %s that it runs with"
                        .formatted(holder.kind(), source));
            }
        }

        void warnIfStopped(Edit edit, String delegatorKey) {
            if (edit.directory()
                    .activeMember(binding.boundBy())
                    .filter(binder -> source.allows(binder, Permission.USE))
                    .isEmpty()) {
                validation.warn("%s has no access to %s, so it cannot be used here; name yourself as %s to take over"
                        .formatted(edit.directory().handle(binding.boundBy()), source, delegatorKey));
            }
        }
    }

    private final ResourceRepository resources;

    BindingResolver(ResourceRepository resources) {
        this.resources = resources;
    }

    /** One that the task has already keeps the member who bound it. */
    List<Bound> resolve(Task task, TaskSpec.Uses uses, Edit edit, ValidationContext validation) {
        return resolve(task, bindingsOf(task), uses, edit, validation);
    }

    /** For something other than a task. {@code revises} says whether it changes with these bindings, which takes their access. */
    public List<Binding> resolve(
            Resource holder,
            List<Binding> earlier,
            JsonNode uses,
            Predicate<List<Binding>> revises,
            Edit edit,
            ValidationContext validation) {
        List<Bound> bound = resolve(holder, earlier, TaskSpec.Uses.read(uses), edit, validation);
        List<Binding> bindings = bound.stream().map(Bound::binding).toList();
        boolean revised = revises.test(bindings);
        for (Bound one : bound) {
            if (revised) {
                one.checkAuthor(edit);
            }
            one.warnIfStopped(edit, "bound_by");
            one.source().checkVariables(null, one.validation());
        }
        return bindings;
    }

    private static List<Binding> bindingsOf(Task task) {
        return Stream.concat(
                        task.bindings().stream(),
                        task.draft().stream().flatMap(draft -> draft.definition().bindings().stream()))
                .toList();
    }

    private List<Bound> resolve(
            Resource holder, List<Binding> earlier, TaskSpec.Uses uses, Edit edit, ValidationContext validation) {
        List<Bound> bound = new ArrayList<>();
        uses.sources().forEach((kind, listed) -> {
            validation.rejectRepeats(kind.plural(), listed, TaskSpec.Use::name);
            validation.each(
                    kind.plural(),
                    listed,
                    (use, at) -> resources
                            .refer(kind, use.name(), holder, edit.editor(), at)
                            .ifPresent(source ->
                                    bound.add(bind((OperationSource) source, use, holder, earlier, edit, at))));
        });
        return bound;
    }

    Optional<Bound> resolveModel(Task task, @Nullable JsonNode model, Edit edit, ValidationContext validation) {
        return Optional.ofNullable(model)
                .map(TaskSpec.Use::read)
                .flatMap(use -> resources
                        .refer(ResourceKind.ACCOUNT, use.name(), task, edit.editor(), validation)
                        .map(account -> {
                            ((OperationProvider) account).checkIsModel(validation);
                            return bind((OperationSource) account, use, task, bindingsOf(task), edit, validation);
                        }));
    }

    private static Bound bind(
            OperationSource source,
            TaskSpec.Use use,
            Resource holder,
            List<Binding> before,
            Edit edit,
            ValidationContext validation) {
        Binding earlier = before.stream()
                .filter(held -> held.resourceId().equals(source.id()))
                .findFirst()
                .orElse(Binding.whole(source.id(), edit.editor().personId()));
        Binding binding = new Binding(
                source.id(),
                edit.delegator(use.boundBy(), earlier.boundBy(), validation.at("bound_by")),
                requireNonNullElse(use.tools(), OperationSelection.ALL),
                use.eachCaller(),
                use.unsupervised());
        source.checkEachCaller(use.eachCaller(), validation);
        if (source.kind() != ResourceKind.ACCOUNT && use.unsupervised() != null) {
            validation.at("unsupervised").reject("is for an account; an agent asks no permission for anything else");
        }
        if (source.isSingleOperation() && use.tools() != null) {
            validation
                    .at("tools")
                    .reject("a %s is one operation, so there is nothing to choose".formatted(source.kind()));
        } else if (!edit.credentials().isUnread(source.id())) {
            validation.each(
                    "tools",
                    new OperationSelection(binding.tools()).listedNames(),
                    OperationSelection.nameCheck(source, new OperationSelection(earlier.tools()).listedNames()));
            validation.each(
                    "unsupervised",
                    unsupervisedNames(binding),
                    OperationSelection.nameCheck(source, unsupervisedNames(earlier)));
        }
        return new Bound(holder, source, binding, validation);
    }

    private static List<String> unsupervisedNames(Binding binding) {
        return binding.unsupervised() == null
                ? List.of()
                : new OperationSelection(binding.unsupervised()).listedNames();
    }

    @Nullable
    JsonNode describeModel(UUID organizationId, TaskDefinition definition, ResourceForm.DelegatorNames delegators) {
        return definition.bindings().stream()
                .filter(binding -> binding.resourceId().equals(definition.modelId()))
                .flatMap(binding -> resources
                        .byId(OperationSource.class, organizationId, binding.resourceId())
                        .map(source -> use(source, binding, delegators).write())
                        .stream())
                .findFirst()
                .orElse(null);
    }

    private static TaskSpec.Use use(OperationProvider source, Binding binding, ResourceForm.DelegatorNames delegators) {
        return new TaskSpec.Use(
                source.name(),
                binding.tools(),
                delegators.name(binding.boundBy()),
                binding.eachCaller(),
                binding.unsupervised());
    }

    /** An earlier revision may have bound what has since been deleted. That is left out. */
    TaskSpec.Uses describe(UUID organizationId, TaskDefinition definition, ResourceForm.DelegatorNames delegators) {
        List<Binding> listed = definition.bindings().stream()
                .filter(binding -> !binding.resourceId().equals(definition.modelId()))
                .toList();
        return new TaskSpec.Uses(byKind(organizationId, listed, delegators), definition.hosts());
    }

    public ObjectNode describe(UUID organizationId, List<Binding> bindings, ResourceForm.DelegatorNames delegators) {
        return new TaskSpec.Uses(byKind(organizationId, bindings, delegators), List.of()).write();
    }

    private Map<ResourceKind, List<TaskSpec.Use>> byKind(
            UUID organizationId, List<Binding> bindings, ResourceForm.DelegatorNames delegators) {
        Map<UUID, OperationProvider> sources = resources.sources(
                organizationId, bindings.stream().map(Binding::delegation).toList());
        Map<ResourceKind, List<TaskSpec.Use>> listed = new EnumMap<>(ResourceKind.class);
        for (Binding binding : bindings) {
            if (sources.get(binding.resourceId()) instanceof OperationSource source) {
                listed.computeIfAbsent(source.kind(), _ -> new ArrayList<>()).add(use(source, binding, delegators));
            }
        }
        return listed;
    }
}
