package qbash.registry.resource;

import static java.util.Objects.requireNonNullElse;

import jakarta.persistence.DiscriminatorColumn;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Table;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.registry.organization.Member;

/** Anything that has an owner. {@link #allows} is the platform's only access rule. */
@Entity
@Table(name = "resource")
@Inheritance(strategy = InheritanceType.SINGLE_TABLE)
@DiscriminatorColumn(name = "kind")
public abstract class Resource {
    @Id
    private UUID id;

    private UUID organizationId;
    private String name;
    private String description = "";
    private UUID ownerId;

    @Enumerated(EnumType.STRING)
    private Visibility visibility = Visibility.PRIVATE;

    protected Resource() {}

    protected Resource(Member owner, String name) {
        this.id = UUID.randomUUID();
        this.organizationId = owner.organizationId();
        this.ownerId = owner.personId();
        this.name = name;
    }

    public boolean allows(Member member, Permission permission) {
        if (!organizationId.equals(member.organizationId())) {
            return false;
        }
        return member.isAdministrator()
                || ownerId.equals(member.personId())
                || (permission == Permission.USE && visibility == Visibility.ORGANIZATION);
    }

    /** Everything that a save can change, to tell whether one did. */
    protected List<Object> state() {
        return List.of(name, description, visibility, settings());
    }

    /** The part of {@link #state} that this kind of resource adds. */
    protected abstract List<Object> settings();

    protected void describe(String name, @Nullable String description) {
        this.name = name;
        this.description = requireNonNullElse(description, "");
    }

    protected void openTo(Visibility visibility) {
        this.visibility = visibility;
    }

    public UUID id() {
        return id;
    }

    public UUID organizationId() {
        return organizationId;
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }
}
