package qbash.registry.catalog.graph;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.memory.GraphDefinitionApi;
import qbash.contracts.memory.GraphKey;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.MemberRepository;

@RunOnVirtualThread
public class GraphDefinitionResource implements GraphDefinitionApi {
    private final ResourceRepository resources;
    private final MemberRepository members;

    GraphDefinitionResource(ResourceRepository resources, MemberRepository members) {
        this.resources = resources;
        this.members = members;
    }

    @Override
    @Transactional
    public Optional<Definition> find(GraphKey key) {
        UUID organizationId = key.organizationId();
        return resources
                .byId(Graph.class, organizationId, key.graphId())
                .map(graph -> new Definition(
                        graph.schema(),
                        graph.definition.review(),
                        graph.definition.folders().stream()
                                .filter(folder -> isReadable(organizationId, folder))
                                .map(Delegation::resourceId)
                                .toList(),
                        graph.model()
                                .map(model -> new Caller(organizationId, model.delegatorId()))
                                .orElse(null)));
    }

    private boolean isReadable(UUID organizationId, Delegation folder) {
        return members.find(new Caller(organizationId, folder.delegatorId()))
                .flatMap(lender -> resources
                        .byId(Resource.class, organizationId, folder.resourceId())
                        .filter(found -> found.allows(lender, Permission.USE)))
                .isPresent();
    }
}
