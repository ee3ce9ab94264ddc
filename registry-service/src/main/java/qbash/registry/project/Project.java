package qbash.registry.project;

import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import qbash.registry.organization.Member;
import qbash.registry.resource.Resource;
import qbash.registry.resource.ResourceKind;

/** A group of resources. Whoever may use or edit it may do the same with everything in it. */
@Entity
@DiscriminatorValue("PROJECT")
public class Project extends Resource {
    protected Project() {}

    Project(Member owner) {
        super(ResourceKind.PROJECT, owner);
    }
}
