package qbash.registry.catalog.folder;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Target;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.organization.Member;

/** A folder or a graph. What it holds is in the memory service, and it may have a model that works on that. */
@Entity
public abstract class MemoryResource extends OperationSource {
    private @Nullable UUID modelId;

    @Column(name = "model_lender_id")
    private @Nullable UUID modelDelegatorId;

    protected MemoryResource() {}

    protected MemoryResource(ResourceKind kind, Member owner) {
        super(kind, owner);
    }

    /** Its model's account, and whose access that takes. */
    public Optional<Delegation> model() {
        return Optional.ofNullable(modelId).map(id -> new Delegation(id, requireNonNull(modelDelegatorId)));
    }

    void useModel(@Nullable Delegation model) {
        modelId = model == null ? null : model.resourceId();
        modelDelegatorId = model == null ? null : model.delegatorId();
    }

    @Override
    public List<Delegation> delegations() {
        return model().stream().toList();
    }

    @Override
    public void redelegate(Delegation delegation, UUID successorId, Member editor) {
        if (model().filter(delegation::equals).isPresent()) {
            modelDelegatorId = successorId;
        }
    }

    @Override
    public void forget(Resource deleted, Member editor) {
        super.forget(deleted, editor);
        if (deleted.id().equals(modelId)) {
            useModel(null);
        }
    }

    @Override
    public Target target(Operation operation) {
        return new Target.Folder();
    }

    @Override
    public Permission needs(Operation operation) {
        return operation.writes() ? Permission.EDIT : Permission.USE;
    }
}
