package qbash.registry.catalog.folder;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import qbash.registry.catalog.resource.MentionFinder;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;

/** A folder mentions its model, and its sources' accounts. */
@Singleton
class FolderRepository implements PanacheRepositoryBase<Folder, UUID>, MentionFinder {
    @Override
    public List<UUID> findMentioning(Resource used) {
        return used.kind() == ResourceKind.ACCOUNT
                ? MentionFinder.usersOf(used, findMentions(used.organizationId()))
                : List.of();
    }

    @Override
    public List<Mention> findMentions(UUID organizationId) {
        return MentionFinder.delegatedBy(
                list("organizationId = ?1 and (modelId is not null or followed is not null)", organizationId));
    }
}
