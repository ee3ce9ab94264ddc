package qbash.registry.project;

import jakarta.inject.Singleton;
import qbash.registry.organization.Member;
import qbash.registry.resource.Form;
import qbash.registry.resource.ResourceKind;

/** A project has only the keys that all resources have. */
@Singleton
class ProjectForm implements Form<Project> {
    @Override
    public ResourceKind kind() {
        return ResourceKind.PROJECT;
    }

    @Override
    public Project create(Member owner) {
        return new Project(owner);
    }
}
