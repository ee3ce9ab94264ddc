package qbash.token.outbound.host;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.HostRequest;
import qbash.contracts.operation.HostSecret;
import qbash.contracts.operation.Invocation;

/**
 * A request that a task, a hosted server or a sync may send.
 *
 * @param senderId whose budget it counts toward
 * @param depth as in {@link CallContext}. A hosted server's requests are for no one run
 */
record PermittedRequest(
        String method,
        URI url,
        HostRequest request,
        boolean writes,
        UUID senderId,
        @Nullable Integer depth,
        Credentials credentials) {
    sealed interface Credentials {}

    /** {@code values} lacks those that are not set. */
    record Placeholders(List<HostSecret> secrets, Map<UUID, String> values) implements Credentials {
        @Override
        public String toString() {
            return "some secrets";
        }
    }

    /** The template is that of the account's operation which the request is. */
    record OfAccount(Invocation invocation, JsonNode template) implements Credentials {}
}
