package qbash.registry.catalog.graph;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.annotations.ColumnTransformer;
import qbash.contracts.json.Json;
import qbash.contracts.memory.GraphSchema;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Operation;
import qbash.registry.catalog.folder.MemoryResource;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.storage.JsonColumn;

/** A governed graph. Its facts are in the memory service. */
@Entity
@DiscriminatorValue("GRAPH")
public class Graph extends MemoryResource {
    /** Its {@code folders} are read with the access of whoever listed each. */
    record Definition(GraphSchema schema, boolean review, List<Delegation> folders) {}

    @Column(name = "graph_definition")
    @Convert(converter = DefinitionColumn.class)
    @ColumnTransformer(write = "?::json")
    Definition definition = new Definition(new GraphSchema(Map.of(), Map.of()), true, List.of());

    protected Graph() {}

    Graph(Member owner) {
        super(ResourceKind.GRAPH, owner);
    }

    public GraphSchema schema() {
        return definition.schema();
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of(
                "entities",
                Json.canonical(Json.tree(schema().entities())),
                "relations",
                schema().relations(),
                "review",
                definition.review(),
                "folders",
                definition.folders(),
                "model",
                model());
    }

    @Override
    public List<Delegation> delegations() {
        return Stream.concat(super.delegations().stream(), definition.folders().stream())
                .toList();
    }

    @Override
    public List<Operation> delegatedOperations(OperationSource source) {
        return source.operations().stream()
                .filter(operation -> source.isModel() || !operation.writes())
                .toList();
    }

    @Override
    public void redelegate(Delegation delegation, UUID successorId, Member editor) {
        super.redelegate(delegation, successorId, editor);
        useFolders(definition.folders().stream()
                .map(folder -> folder.equals(delegation) ? new Delegation(folder.resourceId(), successorId) : folder));
    }

    @Override
    public void forget(Resource deleted, Member editor) {
        super.forget(deleted, editor);
        useFolders(definition.folders().stream()
                .filter(folder -> !folder.resourceId().equals(deleted.id())));
    }

    private void useFolders(Stream<Delegation> folders) {
        definition = new Definition(schema(), definition.review(), folders.toList());
    }

    /** Each tells a model which graph it is for, and what that graph can say. */
    @Override
    public List<Operation> operations() {
        return BuiltInOperations.GRAPH.stream()
                .map(operation -> new Operation(
                        operation.name(),
                        "%s Graph: %s. %s Relations: %s."
                                .formatted(operation.description(), name(), description(), schema().describeRelations())
                                .replace("  ", " "),
                        operation.inputSchema(),
                        operation.writes(),
                        operation.annotations()))
                .toList();
    }

    @Converter
    public static class DefinitionColumn extends JsonColumn<Definition> {
        public DefinitionColumn() {
            super(new TypeReference<>() {});
        }
    }
}
