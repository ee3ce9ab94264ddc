package qbash.common.credential;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.operation.Operation;

/** What the gateway and the registry say to the token service about secrets and connector accounts. */
public final class ConnectorMessages {
    private ConnectorMessages() {}

    public record StoreSecret(UUID organizationId, UUID secretId, String name, String value) {
        @Override
        public String toString() {
            return "secret " + name;
        }
    }

    public record Discover(UUID organizationId, String name, Connection connection) {}

    /** An upstream's operations, or the reason why they could not be read. */
    public record Discovery(
            List<Operation> operations, @Nullable String failure) {}

    public record StoreAccount(UUID organizationId, UUID accountId, Connection connection) {}

    public record Stored(Set<UUID> changedAccountIds) {}
}
