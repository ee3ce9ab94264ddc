package qbash.registry.catalog.task;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Operation;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.OperationSelection;

/**
 * A folder, an account or a task that a script may touch, with the access of the person who bound it.
 *
 * @param tools as in a {@link OperationSelection}
 * @param eachCaller whether an account is used with the credential of whoever starts the run
 * @param unsupervised those of an account's tools that an agent may call without asking, as in a {@link OperationSelection}
 */
public record Binding(
        UUID resourceId,
        UUID boundBy,
        JsonNode tools,
        boolean eachCaller,
        @Nullable JsonNode unsupervised) {
    public Binding {
        tools = tools == null || tools.isNull() ? OperationSelection.ALL : tools;
        unsupervised = unsupervised == null || unsupervised.isNull() ? null : unsupervised;
    }

    public static Binding whole(UUID resourceId, UUID boundBy) {
        return new Binding(resourceId, boundBy, OperationSelection.ALL, false, null);
    }

    public Binding boundBy(UUID successorId) {
        return new Binding(resourceId, successorId, tools, eachCaller, unsupervised);
    }

    public boolean names(Operation operation) {
        return new OperationSelection(tools).listedNames().contains(operation.name());
    }

    public boolean isUnsupervised(Operation operation) {
        return unsupervised != null
                && !new OperationSelection(unsupervised)
                        .from(List.of(operation))
                        .isEmpty();
    }

    public Delegation delegation() {
        return new Delegation(resourceId, boundBy);
    }

    public List<Operation> select(List<Operation> offered) {
        return new OperationSelection(tools).from(offered);
    }
}
