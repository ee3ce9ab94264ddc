package qbash.gateway.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.operation.Invocation;
import qbash.common.operation.Operation;
import qbash.common.operation.Tool;
import qbash.gateway.backend.MemoryClient;
import qbash.gateway.backend.TokenClient;
import qbash.gateway.served.GatewayTools;
import qbash.gateway.served.ServerAnswers;

/** Sends a checked call to the service that owns its source. */
@Singleton
class Dispatcher {
    private final MemoryClient memory;
    private final TokenClient connectors;
    private final Executions executions;

    Dispatcher(MemoryClient memory, TokenClient connectors, Executions executions) {
        this.memory = memory;
        this.connectors = connectors;
        this.executions = executions;
    }

    Future<Outcome> dispatch(ActiveCall call, JsonNode arguments) {
        Tool tool = call.tool();
        return switch (tool.source().kind()) {
            case TASK -> executions.start(call, arguments);
            case GENERAL ->
                tool.source().equals(GatewayTools.SERVER)
                        ? ServerAnswers.answer(call.visit().tools(), tool, arguments)
                                .map(Outcome.Result::new)
                        : executions.follow(call, arguments);
            case FOLDER -> contain(memory.invoke(invocation(call, arguments)));
            case ACCOUNT -> contain(connectors.invoke(invocation(call, arguments)));
        };
    }

    private static Invocation invocation(ActiveCall call, JsonNode arguments) {
        Operation operation = call.tool().operation();
        return new Invocation(
                call.visit().caller(), call.tool().source(), operation.name(), operation.writes(), arguments);
    }

    /** A source that is down fails its own tools, not the server. */
    private static Future<Outcome> contain(Future<JsonNode> result) {
        return result.<Outcome>map(Outcome.Result::new).otherwise(failure -> {
            QbashException reason = QbashException.from(failure);
            boolean inDoubt = reason.code() == ErrorCode.REPLY_LOST;
            return new Outcome.Failure(inDoubt ? QbashException.outcomeUnknown(reason.getMessage()) : reason);
        });
    }
}
