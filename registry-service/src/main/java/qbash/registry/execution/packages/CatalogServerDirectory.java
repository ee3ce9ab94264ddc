package qbash.registry.execution.packages;

import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.packages.Consent;
import qbash.contracts.packages.Preset;
import qbash.contracts.packages.ToolPackage;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.server.Server;
import qbash.registry.catalog.task.Task;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.token.ServerDirectory;

/** Shows the catalog's servers and tasks to those who make and list tokens. */
@Singleton
class CatalogServerDirectory implements ServerDirectory {
    private final ResourceRepository resources;
    private final PackageResolver packages;

    CatalogServerDirectory(ResourceRepository resources, PackageResolver packages) {
        this.resources = resources;
        this.packages = packages;
    }

    @Override
    public Entry require(Member member, String reference) {
        return new Stored(resources.require(ResourceKind.SERVER, member, reference, Permission.USE), packages);
    }

    @Override
    public Entry requireTask(Member member, String reference) {
        return new Stored(resources.require(ResourceKind.TASK, member, reference, Permission.USE), packages);
    }

    @Override
    public Entry official(UUID organizationId) {
        return new OfficialServer(Preset.OFFICIAL.idIn(organizationId));
    }

    @Override
    public Optional<Entry> find(UUID organizationId, UUID serverId) {
        return Optional.of(official(organizationId))
                .filter(official -> official.id().equals(serverId))
                .or(() -> resources
                        .byId(Resource.class, organizationId, serverId)
                        .map(resource -> new Stored(resource, packages)));
    }

    @Override
    public Consent consentFor(UUID organizationId, UUID serverId) {
        return packages.consentFor(organizationId, serverId);
    }

    private record Stored(Resource resource, PackageResolver packages) implements Entry {
        @Override
        public UUID id() {
            return resource.id();
        }

        @Override
        public String reference() {
            return resource.key();
        }

        @Override
        public boolean isTask() {
            return resource instanceof Task;
        }

        @Override
        public boolean isUsableBy(Member member) {
            return resource.allows(member, Permission.USE);
        }

        @Override
        public boolean isManagedBy(Member member) {
            return resource.allows(member, Permission.MANAGE);
        }

        @Override
        public Optional<ToolPackage> served() {
            return Optional.of(
                    resource instanceof Task task ? packages.servedBy(task) : packages.servedBy((Server) resource));
        }

        @Override
        public String toString() {
            return resource.toString();
        }
    }

    private record OfficialServer(UUID id) implements Entry {
        @Override
        public String reference() {
            return Preset.OFFICIAL.path();
        }

        @Override
        public boolean isUsableBy(Member member) {
            return true;
        }

        @Override
        public boolean isManagedBy(Member member) {
            return member.isAdministrator();
        }

        @Override
        public Optional<ToolPackage> served() {
            return Optional.empty();
        }
    }
}
