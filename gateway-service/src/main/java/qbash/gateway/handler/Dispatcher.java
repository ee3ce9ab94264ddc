package qbash.gateway.handler;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.ToolResults;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.Outcome;
import qbash.gateway.packages.ServerTools;

/** Hands a checked call to the handler of its target. */
@Singleton
public class Dispatcher {
    private final TaskHandler tasks;
    private final FolderHandler folders;
    private final HostHandler hosts;
    private final BuiltInToolHandler builtInTools;
    private final ExecutionHandler executions;
    private final UpstreamHandler upstreams;

    Dispatcher(
            TaskHandler tasks,
            FolderHandler folders,
            HostHandler hosts,
            BuiltInToolHandler builtInTools,
            ExecutionHandler executions,
            UpstreamHandler upstreams) {
        this.tasks = tasks;
        this.folders = folders;
        this.hosts = hosts;
        this.builtInTools = builtInTools;
        this.executions = executions;
        this.upstreams = upstreams;
    }

    public Future<Outcome> dispatch(ActiveCall call, Target.Direct target, JsonNode arguments) {
        return switch (target) {
            case Target.Task task -> tasks.handle(call, task, arguments);
            case Target.Code _ -> tasks.runCode(call, arguments.path("code").asText());
            case Target.Execution execution -> executions.handle(call, execution.action(), arguments);
            case Target.ServerInfo _ ->
                ServerTools.answer(call.toolset().tools(), call.tool(), arguments)
                        .map(Outcome.Result::new);
            case Target.RunOutput _ ->
                Future.succeededFuture(new Outcome.Result(ToolResults.json(arguments.path("output"))));
            case Target.Text(String text) -> Future.succeededFuture(new Outcome.Result(ToolResults.text(text)));
            case Target.AppCall _ -> throw new IllegalStateException("The pipeline unwraps a page's call");
            case Target.Folder _ -> asToolFailure(folders.handle(call, arguments));
            case Target.Host host -> asToolFailure(hosts.handle(call, host, arguments));
            case Target.RevealedSecrets secrets -> asToolFailure(hosts.reveal(call, secrets));
            case Target.BuiltIn _ -> asToolFailure(builtInTools.handle(call, arguments));
            case Target.Upstream upstream -> asToolFailure(upstreams.handle(call, upstream, arguments));
        };
    }

    /** A source that is down fails its own tools, not the server. */
    private static Future<Outcome> asToolFailure(Future<Outcome> outcome) {
        return outcome.otherwise(failure -> {
            QbashException reason = QbashException.from(failure);
            boolean inDoubt = reason.code() == ErrorCode.REPLY_LOST;
            return new Outcome.Failure(inDoubt ? QbashException.outcomeUnknown(reason.getMessage()) : reason);
        });
    }
}
