package qbash.registry.task;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.CascadeType;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.ManyToOne;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.common.operation.Operation;
import qbash.registry.naming.ToolNames;
import qbash.registry.organization.Member;
import qbash.registry.resource.Loan;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Resource;
import qbash.registry.resource.ResourceKind;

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
    Status status = Status.DRAFT;

    @ManyToOne(fetch = FetchType.LAZY, cascade = CascadeType.PERSIST)
    private @Nullable TaskRevision revision;

    protected Task() {}

    Task(Member owner) {
        super(ResourceKind.TASK, owner);
    }

    /** Returns whether this made a new revision. */
    boolean revise(Member author, String script, TaskDefinition definition) {
        if (revision != null
                && revision.script().equals(script)
                && revision.definition().equals(definition)) {
            return false;
        }
        revision = new TaskRevision(id(), revision == null ? 1 : revision.number() + 1, author, script, definition);
        return true;
    }

    public TaskRevision revision() {
        return requireNonNull(revision);
    }

    @Override
    public boolean isActive() {
        return status == Status.ACTIVE;
    }

    @Override
    protected Map<String, Object> settings() {
        TaskDefinition definition = revision().definition();
        return Map.of(
                "status", status,
                "script", revision().script(),
                "inputs", definition.inputs(),
                "uses", definition.bindings(),
                "timeout_seconds", definition.timeoutSeconds(),
                "read_only", definition.readOnly());
    }

    @Override
    public List<Loan> loans() {
        return revision == null ? List.of() : revision.definition().loans();
    }

    @Override
    public void relend(Loan loan, Member editor) {
        rebind(editor, loans().stream().map(held -> held.resourceId().equals(loan.resourceId()) ? loan : held));
    }

    @Override
    public void forget(Resource deleted, Member editor) {
        super.forget(deleted, editor);
        rebind(editor, loans().stream().filter(held -> !held.resourceId().equals(deleted.id())));
    }

    private void rebind(Member editor, Stream<Loan> loans) {
        revise(editor, revision().script(), revision().definition().boundTo(loans.toList()));
    }

    @Override
    public List<Operation> operations() {
        TaskDefinition definition = revision().definition();
        String description = description().isBlank() ? name() : description();
        return List.of(new Operation(
                ToolNames.snakeCase(name()), description, definition.inputSchema(), !definition.readOnly()));
    }
}
