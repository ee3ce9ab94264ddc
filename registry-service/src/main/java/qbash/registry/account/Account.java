package qbash.registry.account;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import java.util.List;
import java.util.Optional;
import org.hibernate.annotations.ColumnTransformer;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.registry.organization.Member;
import qbash.registry.resource.OperationSource;
import qbash.registry.storage.JsonColumn;

/** A connector account, with the operations last read from its upstream. How to reach it is in the token service. */
@Entity
@DiscriminatorValue("ACCOUNT")
public class Account extends OperationSource {
    @Convert(converter = OperationsColumn.class)
    @ColumnTransformer(write = "?::json")
    private List<Operation> operations = List.of();

    protected Account() {}

    Account(Member owner, String name) {
        super(owner, name);
    }

    void change(AccountSpec spec, Optional<List<Operation>> discovered) {
        describe(spec.name(), spec.description());
        operations = discovered.orElse(operations);
    }

    @Override
    protected List<Object> settings() {
        return List.of(operations);
    }

    @Override
    public Source.Kind kind() {
        return Source.Kind.ACCOUNT;
    }

    @Override
    public List<Operation> operations() {
        return operations;
    }

    @Converter
    public static class OperationsColumn extends JsonColumn<List<Operation>> {
        public OperationsColumn() {
            super(new TypeReference<>() {});
        }
    }
}
