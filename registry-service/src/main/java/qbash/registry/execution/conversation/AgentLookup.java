package qbash.registry.execution.conversation;

import java.util.UUID;
import java.util.function.Predicate;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.Member;

/** Finds the agent whose conversations or notes a member asks for. */
final class AgentLookup {
    private AgentLookup() {}

    /** What is theirs stays open to them, though they may have reached the agent only through a server, or no longer can. */
    static UUID require(ResourceRepository resources, Member member, String reference, Predicate<UUID> hasOwn) {
        return resources
                .find(ResourceKind.TASK, member.organizationId(), reference)
                .map(Resource::id)
                .filter(hasOwn)
                .orElseGet(() -> resources
                        .require(ResourceKind.TASK, member, reference, Permission.USE)
                        .id());
    }
}
