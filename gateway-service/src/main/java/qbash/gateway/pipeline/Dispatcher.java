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

    Future<Outcome> dispatch(Visit visit, Tool tool, JsonNode arguments) {
        Operation operation = tool.operation();
        Invocation call =
                new Invocation(visit.caller(), tool.source(), operation.name(), operation.writes(), arguments);
        return switch (tool.source().kind()) {
            case TASK -> executions.start(visit, call);
            case GENERAL -> executions.follow(visit, call);
            case FOLDER -> contain(memory.invoke(call));
            case ACCOUNT -> contain(connectors.invoke(call));
        };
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
