package qbash.registry.folder;

import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import java.util.List;
import qbash.common.operation.BuiltInOperations;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.registry.organization.Member;
import qbash.registry.resource.OperationSource;
import qbash.registry.resource.Permission;

/** A memory folder. Its documents are in the memory service. */
@Entity
@DiscriminatorValue("FOLDER")
public class Folder extends OperationSource {
    private boolean searchableByAi;

    protected Folder() {}

    Folder(Member owner, String name) {
        super(owner, name);
    }

    void change(FolderSpec spec) {
        describe(spec.name(), spec.description());
        searchableByAi = spec.searchableByAi();
    }

    @Override
    protected List<Object> settings() {
        return List.of(searchableByAi);
    }

    @Override
    public Source.Kind kind() {
        return Source.Kind.FOLDER;
    }

    @Override
    public List<Operation> operations() {
        return BuiltInOperations.MEMORY;
    }

    @Override
    public boolean serves(Member member, Operation operation) {
        return allows(member, operation.writes() ? Permission.EDIT : Permission.USE);
    }
}
