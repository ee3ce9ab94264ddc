package qbash.registry.catalog.resource;

import java.util.List;
import java.util.UUID;

/**
 * Searches one kind's stored definitions for the resources that they mention. Each kind that can use another has one. It
 * may find too much, since {@link Resource#dependsOn} has the last word.
 */
public interface MentionFinder {
    /** Matches a resource's id within JSON. */
    String ID_PATTERN = "[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}";

    record Mention(UUID userId, UUID usedId) {}

    /** The ids of those that mention one resource. */
    List<UUID> findMentioning(Resource used);

    /** All of an organization's at once, for a bulk edit. */
    List<Mention> findMentions(UUID organizationId);

    /** For a kind of which so few mention anything that they can all be read. */
    static List<Mention> delegatedBy(List<? extends Resource> users) {
        return users.stream()
                .flatMap(user -> user.delegations().stream().map(lent -> new Mention(user.id(), lent.resourceId())))
                .toList();
    }

    static List<UUID> usersOf(Resource used, List<Mention> mentions) {
        return mentions.stream()
                .filter(mention -> mention.usedId().equals(used.id()))
                .map(Mention::userId)
                .toList();
    }
}
