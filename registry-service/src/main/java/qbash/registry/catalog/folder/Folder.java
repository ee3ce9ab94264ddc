package qbash.registry.catalog.folder;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.annotations.ColumnTransformer;
import org.jspecify.annotations.Nullable;
import qbash.contracts.memory.Language;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.organization.Member;

/** A memory folder. Its documents are in the memory service. */
@Entity
@DiscriminatorValue("FOLDER")
public class Folder extends MemoryResource {
    boolean searchableByAi;

    @Enumerated(EnumType.STRING)
    @Nullable
    Language language;

    /** Null for none. */
    @Column(name = "folder_sources")
    @Convert(converter = StoredSource.ListColumn.class)
    @ColumnTransformer(write = "?::json")
    private @Nullable List<StoredSource> followed;

    protected Folder() {}

    Folder(Member owner) {
        super(ResourceKind.FOLDER, owner);
    }

    public boolean isSearchableByAi() {
        return searchableByAi;
    }

    Language language() {
        return requireNonNullElse(language, Language.ENGLISH);
    }

    public boolean followsSources() {
        return followed != null;
    }

    List<StoredSource> sources() {
        return requireNonNullElse(followed, List.of());
    }

    void followSources(List<StoredSource> sources) {
        followed = sources.isEmpty() ? null : sources;
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of(
                "searchable_by_ai", searchableByAi, "model", model(), "language", language(), "sources", sources());
    }

    @Override
    public Source source() {
        return new Source(
                Source.Kind.FOLDER,
                id(),
                name(),
                Source.Acts.AS_ITSELF,
                Map.of(),
                model().map(Delegation::resourceId).orElse(null));
    }

    @Override
    public List<Delegation> delegations() {
        return Stream.concat(
                        super.delegations().stream(),
                        sources().stream().flatMap(source -> Stream.ofNullable(source.account())))
                .distinct()
                .toList();
    }

    @Override
    public void redelegate(Delegation delegation, UUID successorId, Member editor) {
        super.redelegate(delegation, successorId, editor);
        followSources(sources().stream()
                .map(source -> delegation.equals(source.account())
                        ? new StoredSource(source.spec(), new Delegation(delegation.resourceId(), successorId))
                        : source)
                .toList());
    }

    @Override
    public void forget(Resource deleted, Member editor) {
        super.forget(deleted, editor);
        followSources(sources().stream()
                .filter(source -> source.account() == null
                        || !source.account().resourceId().equals(deleted.id()))
                .toList());
    }

    @Override
    public List<Operation> operations() {
        return BuiltInOperations.MEMORY;
    }

    @Override
    public boolean lists(Operation operation) {
        return searchableByAi || !operation.name().equals("memories_vector_search");
    }

    /** All folders have the same operations, so a client is told which folder this is. */
    @Override
    public String describeAsTool(Operation operation) {
        return "%s Folder: %s. %s"
                .formatted(operation.description(), name(), description())
                .strip();
    }
}
