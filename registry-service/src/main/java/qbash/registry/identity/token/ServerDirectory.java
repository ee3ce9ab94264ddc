package qbash.registry.identity.token;

import java.util.Optional;
import java.util.UUID;
import qbash.contracts.packages.Consent;
import qbash.contracts.packages.ToolPackage;
import qbash.registry.identity.organization.Member;

/** What a token can be for: a stored server, an organization's official one, or one task. */
public interface ServerDirectory {
    /** Its {@code toString} names it in messages. */
    interface Entry {
        UUID id();

        /** Its slug, the official server's path, or the task's name. */
        String reference();

        default boolean isTask() {
            return false;
        }

        boolean isUsableBy(Member member);

        /** Whoever manages a server may see and revoke everyone's tokens for it. */
        boolean isManagedBy(Member member);

        /** What it serves now, unless it is the official one, which withholds nothing. */
        Optional<ToolPackage> served();
    }

    /** A stored server that the member may use, by its slug or its id. */
    Entry require(Member member, String reference);

    Entry requireTask(Member member, String reference);

    Entry official(UUID organizationId);

    Optional<Entry> find(UUID organizationId, UUID serverId);

    /** What a token allows if it is made now. */
    Consent consentFor(UUID organizationId, UUID serverId);
}
