package qbash.gateway.edge.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.run.RunView;
import qbash.gateway.call.CallOptions;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.Outcome;
import qbash.gateway.packages.LoadedPackage;
import qbash.gateway.pipeline.OutcomePresenter;
import qbash.gateway.pipeline.Pipeline;
import qbash.runtime.tracing.CurrentSpan;
import qbash.runtime.tracing.Traceparent;

/** {@code tools/call}. */
@Singleton
class ToolCalls {
    private final Pipeline pipeline;
    private final OutcomePresenter results;
    private final PendingRequests pending;
    private final boolean lenient;

    ToolCalls(Pipeline pipeline, OutcomePresenter results, PendingRequests pending, McpSettings settings) {
        this.pending = pending;
        this.pipeline = pipeline;
        this.results = results;
        this.lenient = settings.lenientRevisions();
    }

    Future<ObjectNode> call(McpExchange exchange, McpRequest request, LoadedPackage tools) {
        JsonNode params = request.params();
        JsonNode arguments = params.hasNonNull("arguments") ? params.path("arguments") : Json.object();
        if (!params.path("name").isTextual() || !arguments.isObject()) {
            throw RpcError.invalidParams("tools/call takes a name and an object of arguments.");
        }
        String name = params.path("name").textValue();
        CurrentSpan.offer(request.meta(Traceparent.NAME).textValue());
        if (request.revision().isModern()) {
            // A client cannot be expected to mirror the arguments of a tool that was not listed to it.
            boolean required = !lenient && !tools.definition().toolSearch();
            tools.find(name)
                    .map(tool -> tools.argumentCheck(tool).schema().headers())
                    .ifPresent(parameters ->
                            MirroredHeaders.checkParameters(exchange.headers(), parameters, arguments, required));
        }
        return pending.attend(
                        exchange,
                        request,
                        waiting -> pipeline.call(
                                exchange.access(),
                                CallRequest.byName(
                                        name,
                                        arguments,
                                        CallOptions.of(exchange.headers())
                                                .atPosition(request.position())
                                                .readByModel(),
                                        waiting)))
                .compose(outcome -> outcome.process(() -> present(request, outcome)))
                .recover(failure -> Future.failedFuture(
                        failure instanceof QbashException refusal && refusal.code() == ErrorCode.UNKNOWN_TOOL
                                ? RpcError.invalidParams(refusal.getMessage())
                                : failure));
    }

    private ObjectNode present(McpRequest request, Outcome outcome) {
        if (outcome instanceof Outcome.Run(RunView run, int _, boolean started)
                && started
                && !run.status().isFinal()
                && request.declares(TasksExtension.NAME)) {
            return TasksExtension.describe(run).put("resultType", "task");
        }
        if (outcome instanceof Outcome.Deferred(CallExecution execution, boolean started)
                && started
                && request.declares(TasksExtension.NAME)) {
            return TasksExtension.describe(execution).put("resultType", "task");
        }
        if (outcome instanceof Outcome.Rejected(JsonNode error)) {
            throw RpcError.relayed(error, request);
        }
        return ResultAdapter.inRevision(results.present(outcome), request.revision());
    }
}
