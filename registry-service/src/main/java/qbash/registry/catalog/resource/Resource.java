package qbash.registry.catalog.resource;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Converter;
import jakarta.persistence.DiscriminatorColumn;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.annotations.ColumnTransformer;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Operation;
import qbash.registry.identity.edit.Editable;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.shared.api.Reference;
import qbash.registry.shared.storage.JsonColumn;

/** Anything that has an owner. {@link #permissionOf} is the platform's only access rule. */
@Entity
@Table(name = "resource")
@Inheritance(strategy = InheritanceType.SINGLE_TABLE)
@DiscriminatorColumn(name = "kind")
public abstract class Resource implements Editable {
    @Id
    private UUID id;

    private UUID organizationId;

    @Column(insertable = false, updatable = false)
    @Enumerated(EnumType.STRING)
    private ResourceKind kind;

    /** The name, or a server's slug. */
    private String key = "";

    /** The key that it had, while it is pruned. Its {@code key} is then one that no other resource can have. */
    private @Nullable String prunedKey;

    private String name = "";
    private String description = "";
    private UUID ownerId;

    /** A member who gave it to an administrator or a service account, until an administrator names its owner. */
    private @Nullable UUID givenBy;

    @Enumerated(EnumType.STRING)
    private Visibility visibility = Visibility.PRIVATE;

    @ManyToOne
    private @Nullable Resource project;

    @Convert(converter = SharesColumn.class)
    @ColumnTransformer(write = "?::json")
    private Map<UUID, Permission> shares = Map.of();

    /** By the name that the identity provider gives a group. */
    @Convert(converter = GroupSharesColumn.class)
    @ColumnTransformer(write = "?::json")
    private Map<String, Permission> groupShares = Map.of();

    /** Those that are attached to a task or a server. */
    @Convert(converter = IdsColumn.class)
    @ColumnTransformer(write = "?::json")
    private @Nullable List<UUID> guardrails;

    private long version = 1;
    private Instant createdAt;
    private Instant updatedAt;

    protected Resource() {}

    protected Resource(ResourceKind kind, Member owner) {
        this.id = UUID.randomUUID();
        this.kind = kind;
        this.organizationId = owner.organizationId();
        this.ownerId = owner.personId();
        this.createdAt = now();
        this.updatedAt = createdAt;
    }

    public Optional<Permission> permissionOf(Member member) {
        if (isPruned() || !organizationId.equals(member.organizationId())) {
            return Optional.empty();
        }
        if (member.isAdministrator() || ownerId.equals(member.personId())) {
            return Optional.of(Permission.MANAGE);
        }
        Permission shared = Stream.concat(
                        Stream.ofNullable(shares.get(member.personId())),
                        member.groups().stream().map(groupShares::get).filter(Objects::nonNull))
                .max(Comparator.naturalOrder())
                .orElse(null);
        if (shared == Permission.EDIT || (project != null && project.allows(member, Permission.EDIT))) {
            return Optional.of(Permission.EDIT);
        }
        boolean open =
                visibility == Visibility.ORGANIZATION || (project != null && project.allows(member, Permission.USE));
        return shared != null || open ? Optional.of(Permission.USE) : Optional.empty();
    }

    public boolean allows(Member member, Permission wanted) {
        return permissionOf(member).filter(held -> held.includes(wanted)).isPresent();
    }

    @Override
    public Map<String, Object> state() {
        Map<String, Object> state = new TreeMap<>(settings());
        state.put(kind.keyName(), key());
        state.putAll(Map.of("name", name, "description", description));
        state.putAll(sharing());
        Optional.ofNullable(guardrails).ifPresent(ids -> state.put("guardrails", ids));
        return state;
    }

    /** The part of {@link #state} that says who has access. */
    public Map<String, Object> sharing() {
        return Map.of(
                "owner",
                ownerId,
                "access",
                visibility,
                "project",
                project().map(Resource::id),
                "shares",
                List.of(shares, groupShares));
    }

    /** The part of {@link #state} that this kind of resource adds. */
    protected Map<String, Object> settings() {
        return Map.of();
    }

    /** Whose access it serves or runs with. */
    public List<Delegation> delegations() {
        return List.of();
    }

    /** The operations that it would have of a source among its {@link #delegations}, given the access. */
    public List<Operation> delegatedOperations(OperationSource source) {
        return source.operations();
    }

    /** Whether it has each caller use their own credential with this account. */
    public boolean usesAsCaller(Resource account) {
        return false;
    }

    /** Puts another member's access behind one of its {@link #delegations}. */
    public void redelegate(Delegation delegation, UUID successorId, Member editor) {}

    public boolean dependsOn(Resource other) {
        return other.equals(project)
                || guardrailIds().contains(other.id)
                || delegations().stream()
                        .anyMatch(delegation -> delegation.resourceId().equals(other.id));
    }

    /** Lets go of something that it depends on, which is being deleted. */
    public void forget(Resource deleted, Member editor) {
        if (deleted.equals(project)) {
            project = null;
        }
        guardWith(
                guardrailIds().stream().filter(held -> !held.equals(deleted.id)).toList());
    }

    /** Keeps up with something that it depends on, which has a new name. */
    public void follow(Resource renamed, String formerName) {}

    public void identify(String key, String name, String description) {
        this.key = key;
        this.name = name;
        this.description = description;
    }

    /** Until it is restored, nobody has any access to it. */
    public void prune() {
        prunedKey = key;
        key = " " + id;
    }

    void restore(String key) {
        this.key = key;
        this.name = kind == ResourceKind.SERVER ? name : key;
        this.prunedKey = null;
    }

    public boolean isPruned() {
        return prunedKey != null;
    }

    boolean answersTo(String wanted) {
        return !isPruned() && key.equals(wanted);
    }

    public void transferTo(UUID successorId, MemberDirectory directory) {
        Member giver = directory.reader();
        if (giver.isAdministrator() || !directory.standsForOrganization(successorId)) {
            givenBy = null;
        } else if (!successorId.equals(ownerId) && !directory.standsForOrganization(giver.personId())) {
            givenBy = giver.personId();
        }
        ownerId = successorId;
    }

    /** Who answers for what it holds. To give it away does not make it the organization's. */
    public UUID authorId() {
        return requireNonNullElse(givenBy, ownerId);
    }

    /**
     * Whether a resource that was found by its name may be a trap or an accident: anyone can take a name first. What
     * administrators and their service accounts own is taken to be the organization's.
     */
    public boolean isPersonalToAnother(MemberDirectory directory) {
        return directory.isPersonalToAnother(authorId());
    }

    /** For messages. */
    public String describeOwner(MemberDirectory directory) {
        String owner = directory.handle(ownerId);
        return authorId().equals(ownerId)
                ? owner
                : "%s (as a gift of %s)".formatted(owner, directory.handle(authorId()));
    }

    public List<UUID> guardrailIds() {
        return requireNonNullElse(guardrails, List.of());
    }

    public void guardWith(List<UUID> guardrailIds) {
        guardrails = guardrailIds.isEmpty() ? null : guardrailIds;
    }

    public void openTo(Visibility visibility) {
        this.visibility = visibility;
    }

    public void moveTo(@Nullable Resource project) {
        this.project = project;
    }

    public void shareWith(Map<UUID, Permission> shares) {
        this.shares = Map.copyOf(shares);
    }

    public void shareWithGroups(Map<String, Permission> groupShares) {
        this.groupShares = Map.copyOf(groupShares);
    }

    @Override
    public void countChange() {
        version++;
        updatedAt = now();
    }

    /** To the precision that Postgres keeps. */
    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MICROS);
    }

    @Override
    public Reference reference() {
        return new Reference(kind.toString(), key(), id);
    }

    @Override
    public UUID id() {
        return id;
    }

    public UUID organizationId() {
        return organizationId;
    }

    public ResourceKind kind() {
        return kind;
    }

    public String key() {
        return requireNonNullElse(prunedKey, key);
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public UUID ownerId() {
        return ownerId;
    }

    public Visibility visibility() {
        return visibility;
    }

    public Optional<Resource> project() {
        return Optional.ofNullable(project);
    }

    public Map<UUID, Permission> shares() {
        return shares;
    }

    public Map<String, Permission> groupShares() {
        return groupShares;
    }

    public long version() {
        return version;
    }

    public Instant createdAt() {
        return createdAt;
    }

    public Instant updatedAt() {
        return updatedAt;
    }

    /** As messages name it. */
    @Override
    public String toString() {
        return "the %s '%s'".formatted(kind, key());
    }

    @Converter
    public static class SharesColumn extends JsonColumn<Map<UUID, Permission>> {
        public SharesColumn() {
            super(new TypeReference<>() {});
        }
    }

    @Converter
    public static class GroupSharesColumn extends JsonColumn<Map<String, Permission>> {
        public GroupSharesColumn() {
            super(new TypeReference<>() {});
        }
    }

    @Converter
    public static class IdsColumn extends JsonColumn<List<UUID>> {
        public IdsColumn() {
            super(new TypeReference<>() {});
        }
    }
}
