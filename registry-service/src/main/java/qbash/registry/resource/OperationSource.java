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

    protected OperationSource(Member owner, String name) {
        super(owner, name);
    }

    public abstract Source.Kind kind();

    public abstract List<Operation> operations();

    /** Whether an operation can be served now with this member's access. */
    public boolean serves(Member member, Operation operation) {
        return allows(member, Permission.USE);
    }

    /** The operation as a tool, before a package renames it. */
    public Tool tool(Operation operation) {
        return new Tool(operation.name(), new Source(kind(), id(), name()), operation);
    }
}
