package qbash.gateway.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.Json;
import qbash.common.run.RunView;
import qbash.gateway.pipeline.Audience;
import qbash.gateway.pipeline.Call;
import qbash.gateway.pipeline.Outcome;
import qbash.gateway.pipeline.OutcomeResults;
import qbash.gateway.pipeline.Pipeline;
import qbash.gateway.served.LoadedPackage;

/** {@code tools/call}. */
@Singleton
class ToolCalls {
    private final Pipeline pipeline;
    private final OutcomeResults results;
    private final boolean lenient;

    ToolCalls(Pipeline pipeline, OutcomeResults results, McpSettings settings) {
        this.pipeline = pipeline;
        this.results = results;
        this.lenient = settings.lenientRevisions();
    }

    Future<ObjectNode> call(Exchange exchange, Request request, LoadedPackage tools) {
        JsonNode params = request.params();
        JsonNode arguments = params.hasNonNull("arguments") ? params.path("arguments") : Json.object();
        if (!params.path("name").isTextual() || !arguments.isObject()) {
            throw RpcError.invalidParams("tools/call takes a name and an object of arguments.");
        }
        String name = params.path("name").textValue();
        if (request.revision().isModern()) {
            // A client cannot be expected to mirror the arguments of a tool that was not listed to it.
            boolean required = !lenient && !tools.definition().toolSearch();
            tools.find(name)
                    .map(tool -> tools.argumentCheck(tool).schema().headers())
                    .ifPresent(parameters ->
                            MirroredHeaders.checkParameters(exchange.headers(), parameters, arguments, required));
        }
        Audience audience = new Audience(exchange.stream().over(), progressListener(exchange, request));
        return pipeline.call(exchange.gate(), Call.byName(name, arguments, audience))
                .map(outcome -> present(request, outcome))
                .recover(failure -> Future.failedFuture(
                        failure instanceof QbashException refusal && refusal.code() == ErrorCode.UNKNOWN_TOOL
                                ? RpcError.invalidParams(refusal.getMessage())
                                : failure));
    }

    private ObjectNode present(Request request, Outcome outcome) {
        if (outcome instanceof Outcome.Run(RunView run, int _, boolean started)
                && started
                && !run.status().isFinal()
                && request.declares(TasksExtension.NAME)) {
            return TasksExtension.describe(run).put("resultType", "task");
        }
        return ResultForms.inRevision(results.present(outcome), request.revision());
    }

    /** A task's total is unknown, so progress just counts the reports. */
    private static @Nullable Consumer<String> progressListener(Exchange exchange, Request request) {
        JsonNode token = request.meta("progressToken");
        if (!JsonRpc.isId(token) || !exchange.acceptsEvents()) {
            return null;
        }
        AtomicInteger reports = new AtomicInteger();
        return line -> exchange.sendAhead(JsonRpc.notification(
                "notifications/progress",
                Json.object()
                        .put("progress", reports.incrementAndGet())
                        .put("message", line)
                        .set("progressToken", token)));
    }
}
