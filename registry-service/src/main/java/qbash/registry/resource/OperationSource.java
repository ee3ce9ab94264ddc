package qbash.registry.resource;

import jakarta.persistence.Entity;
import java.util.List;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.common.operation.Tool;
import qbash.registry.organization.Member;

/** A resource that offers operations: a task, a folder or an account. */
@Entity
public abstract class OperationSource extends Resource {
    protected OperationSource() {}

    protected OperationSource(ResourceKind kind, Member owner) {
        super(kind, owner);
    }

    public abstract List<Operation> operations();

    /** What it takes to call an operation, or to lend it to others. */
    protected Permission needs(Operation operation) {
        return Permission.USE;
    }

    /** Whether its operations can be called at all just now. */
    public boolean isActive() {
        return true;
    }

    public boolean allows(Member member, Operation operation) {
        return allows(member, needs(operation));
    }

    public boolean allowsAll(Member member, List<Operation> operations) {
        return allows(member, Permission.USE) && operations.stream().allMatch(operation -> allows(member, operation));
    }

    /** The operations that can be served now with this member's access. */
    public List<Operation> servableBy(Member member) {
        return operations().stream()
                .filter(operation -> isActive() && allows(member, operation))
                .toList();
    }

    public Source source() {
        return new Source(Source.Kind.valueOf(kind().name()), id(), name());
    }

    /** The operation as a tool, before a package renames it. */
    public Tool tool(Operation operation) {
        return new Tool(operation.name(), source(), operation);
    }
}
