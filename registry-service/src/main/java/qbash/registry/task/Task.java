package qbash.registry.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.CascadeType;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.ManyToOne;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.registry.naming.ToolNames;
import qbash.registry.organization.Member;
import qbash.registry.resource.OperationSource;

/** A Python script that is called as one operation. */
@Entity
@DiscriminatorValue("TASK")
public class Task extends OperationSource {
    public enum Status {
        DRAFT,
        ACTIVE,
        ARCHIVED
    }

    @Enumerated(EnumType.STRING)
    private Status status = Status.DRAFT;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    private @Nullable TaskRevision revision;

    protected Task() {}

    Task(Member owner, String name) {
        super(owner, name);
    }

    void change(Member author, TaskSpec spec, String script, TaskDefinition definition) {
        describe(spec.name(), spec.description());
        status = requireNonNullElse(spec.status(), Status.ACTIVE);
        if (revision == null
                || !revision.script().equals(script)
                || !revision.definition().equals(definition)) {
            revision = new TaskRevision(id(), revision == null ? 1 : revision.number() + 1, author, script, definition);
        }
    }

    /** Who bound a resource to the present revision, if it is bound. */
    Optional<TaskDefinition.Binding> bindingOf(UUID resourceId) {
        return Stream.ofNullable(revision)
                .flatMap(present -> present.definition().bindings().stream())
                .filter(binding -> binding.resourceId().equals(resourceId))
                .findFirst();
    }

    public TaskRevision revision() {
        return requireNonNull(revision);
    }

    public boolean isActive() {
        return status == Status.ACTIVE;
    }

    @Override
    protected List<Object> settings() {
        return List.of(status, revision().id());
    }

    @Override
    public Source.Kind kind() {
        return Source.Kind.TASK;
    }

    @Override
    public List<Operation> operations() {
        TaskDefinition definition = revision().definition();
        String description = description().isBlank() ? name() : description();
        return List.of(new Operation(
                ToolNames.snakeCase(name()), description, definition.inputSchema(), !definition.readOnly()));
    }

    @Override
    public boolean serves(Member member, Operation operation) {
        return isActive() && super.serves(member, operation);
    }
}
