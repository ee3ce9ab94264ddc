package qbash.registry.catalog.graph;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import qbash.registry.catalog.resource.MentionFinder;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Resource;

/** A graph mentions its model and its folders. */
@Singleton
class GraphRepository implements PanacheRepositoryBase<Graph, UUID>, MentionFinder {
    @Override
    public List<UUID> findMentioning(Resource used) {
        return used instanceof OperationSource
                ? MentionFinder.usersOf(used, findMentions(used.organizationId()))
                : List.of();
    }

    @Override
    public List<Mention> findMentions(UUID organizationId) {
        return MentionFinder.delegatedBy(list("organizationId", organizationId));
    }
}
