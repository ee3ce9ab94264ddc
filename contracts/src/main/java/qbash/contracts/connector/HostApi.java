package qbash.contracts.connector;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.hosting.ServerKey;
import qbash.contracts.operation.HostRequest;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;
import qbash.contracts.service.Timeout;

/** A task's own requests to hosts, and the secrets that its code is allowed to see. */
@ServedBy(Service.TOKEN)
@Path("/internal/hosts")
@CalledBy(Service.GATEWAY)
public interface HostApi {
    /** Takes a {@link HostCall}, and streams both bodies. The reply has an {@code SdkAnswer} in a header. */
    String STREAMS = "/internal/hosts/streams";

    /** The same for a runner, with a {@link ServerCall}. */
    String SERVER_STREAMS = "/internal/hosts/server-streams";

    /** A hosted server's own request. The grant is the one that it was launched with. */
    record ServerCall(ServerKey key, String grant, String method, HostRequest request) {}

    /** The same for the memory service, with a {@link SourceCall}. */
    String SOURCE_STREAMS = "/internal/hosts/source-streams";

    /** A request of a folder's sync, which only reads. The registry has allowed the member its account. */
    record SourceCall(Caller member, @Nullable Source account, String method, HostRequest request) {}

    record HostCall(Invocation invocation, Target.Host target) {
        public HostRequest request() {
            return invocation.read(HostRequest.class);
        }

        public String method() {
            return target.template() == null
                    ? invocation.operation()
                    : target.template().path("method").asText();
        }
    }

    record SecretIds(UUID organizationId, List<UUID> ids) {}

    /** For {@code qbash.http}, which takes a whole response. */
    @POST
    @Path("/requests")
    @Timeout(seconds = 3600)
    JsonNode send(HostCall call);

    /** The values, by their placeholders. */
    @POST
    @Path("/secrets")
    @Idempotent
    Map<String, String> reveal(SecretIds secrets);
}
