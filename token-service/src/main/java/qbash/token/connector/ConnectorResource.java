package qbash.token.connector;

import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import qbash.common.connector.CallExecution;
import qbash.common.connector.ConnectorCall;
import qbash.common.connector.ConnectorMessages.Discover;
import qbash.common.connector.ConnectorMessages.Discovery;
import qbash.common.connector.ConnectorMessages.Switch;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.operation.Invocation;
import qbash.token.grant.Accesses;
import qbash.token.grant.Use;

/** What returns a stage runs on the event loop, as it spends its time waiting for an upstream. */
@Path("/internal")
public class ConnectorResource {
    private final AccountCalls calls;
    private final Accesses accesses;
    private final CallExecutions executions;
    private final HostRequests hosts;
    private final Discoveries discoveries;

    ConnectorResource(
            AccountCalls calls,
            Accesses accesses,
            CallExecutions executions,
            HostRequests hosts,
            Discoveries discoveries) {
        this.calls = calls;
        this.accesses = accesses;
        this.executions = executions;
        this.hosts = hosts;
        this.discoveries = discoveries;
    }

    @POST
    @Path("/invocations")
    @CalledBy(Service.GATEWAY)
    public CompletionStage<JsonNode> request(Invocation call) {
        return hosts.send(call).toCompletionStage();
    }

    /** For a folder's propositions. The registry has said which model. */
    @POST
    @Path("/models/chat")
    @CalledBy(Service.MEMORY)
    public CompletionStage<CallExecution.Answer> chat(ConnectorCall call) {
        return accesses.get(Use.by(call.invocation()))
                .compose(access -> access.connection().type().isModel()
                        ? calls.call(call, Promise.promise(), null)
                        : Future.failedFuture(new QbashException(ErrorCode.FORBIDDEN, "This account is no model.")))
                .toCompletionStage();
    }

    @POST
    @Path("/connectors/discover")
    @CalledBy(Service.REGISTRY)
    public CompletionStage<Discovery> discover(Discover request) {
        return discoveries.discover(request).toCompletionStage();
    }

    @POST
    @Path("/connectors/switch")
    @CalledBy(Service.REGISTRY)
    @RunOnVirtualThread
    public void turn(Switch wanted) {
        accesses.turn(wanted);
    }

    @POST
    @Path("/connectors/executions/find")
    @CalledBy(Service.GATEWAY)
    @RunOnVirtualThread
    public @Nullable CallExecution find(CallExecution.Key key) {
        return executions.find(key).orElse(null);
    }

    @POST
    @Path("/connectors/executions/cancel")
    @CalledBy(Service.GATEWAY)
    @RunOnVirtualThread
    public @Nullable CallExecution cancel(CallExecution.Key key) {
        return executions.cancel(key).orElse(null);
    }
}
