package qbash.token.connector;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletionStage;
import qbash.common.credential.ConnectorMessages;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.operation.Invocation;
import qbash.common.operation.Source;

/** Runs on the event loop: a call spends its time waiting for the upstream. */
@Path("/internal")
public class ConnectorResource {
    private final Connectors connectors;
    private final HostRequests hosts;

    ConnectorResource(Connectors connectors, HostRequests hosts) {
        this.connectors = connectors;
        this.hosts = hosts;
    }

    @POST
    @Path("/invocations")
    @CalledBy(Service.GATEWAY)
    public CompletionStage<JsonNode> invoke(Invocation call) {
        return (call.source().kind() == Source.Kind.HOST ? hosts.send(call) : connectors.invoke(call))
                .toCompletionStage();
    }

    @POST
    @Path("/connectors/discover")
    @CalledBy(Service.REGISTRY)
    public CompletionStage<ConnectorMessages.Discovery> discover(ConnectorMessages.Discover request) {
        return connectors.discover(request).toCompletionStage();
    }
}
