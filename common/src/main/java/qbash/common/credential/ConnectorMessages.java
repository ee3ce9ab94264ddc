package qbash.common.credential;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.operation.Operation;

/** What the gateway and the registry say to the token service about secrets and connector accounts. */
public final class ConnectorMessages {
    private ConnectorMessages() {}

    public record StoreSecret(UUID id, String name, String value) {
        @Override
        public String toString() {
            return "secret " + name;
        }
    }

    /**
     * Asks what an account's upstream offers.
     *
     * @param connection missing for the one that is stored
     * @param secretIds the stored secrets that may be sent. One that has taken the same name since the check may not
     * @param newSecrets values that are about to be stored, and come before the stored ones
     */
    public record Discover(
            UUID organizationId,
            UUID accountId,
            String name,
            @Nullable Connection connection,
            List<UUID> secretIds,
            List<StoreSecret> newSecrets) {}

    /** An upstream's operations, or the reason why they could not be read. */
    public record Discovery(
            List<Operation> operations, @Nullable String failure) {}

    public record StoreAccount(UUID id, Connection connection) {}

    /** All or none. {@code deleted} are secrets and accounts, and servers and members whose tokens end. */
    public record CredentialChange(
            UUID organizationId,
            List<StoreSecret> secrets,
            List<StoreAccount> accounts,
            List<UUID> deleted,
            boolean dryRun) {}

    /** The secrets and accounts whose credential differs from the one that was stored. */
    public record Stored(Set<UUID> changedIds) {}

    public record Reveal(UUID organizationId, List<UUID> ids) {}

    /** For an export that asks for credentials: the only message in which they leave the token service. */
    public record Revealed(List<StoreSecret> secrets, List<StoreAccount> accounts) {}
}
