package qbash.gateway.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.operation.Invocation;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.common.operation.Tool;
import qbash.gateway.backend.MemoryClient;
import qbash.gateway.backend.RegistryClient;
import qbash.gateway.backend.TokenClient;
import qbash.gateway.served.GatewayTools;
import qbash.gateway.served.ServerAnswers;

/** Sends a checked call to the service that owns its source. */
@Singleton
class Dispatcher {
    private final RegistryClient registry;
    private final MemoryClient memory;
    private final TokenClient connectors;
    private final Executions executions;

    Dispatcher(RegistryClient registry, MemoryClient memory, TokenClient connectors, Executions executions) {
        this.registry = registry;
        this.memory = memory;
        this.connectors = connectors;
        this.executions = executions;
    }

    Future<Outcome> dispatch(ActiveCall call, JsonNode arguments) {
        Tool tool = call.tool();
        return switch (tool.source().kind()) {
            case TASK -> executions.start(call, arguments);
            case GENERAL -> general(call, arguments);
            case FOLDER -> contain(memory.invoke(invocation(call, arguments)));
            case ACCOUNT, HOST -> contain(connectors.invoke(invocation(call, arguments)));
        };
    }

    private Future<Outcome> general(ActiveCall call, JsonNode arguments) {
        Source group = call.tool().source();
        if (group.equals(GatewayTools.SERVER)) {
            return ServerAnswers.answer(call.visit().tools(), call.tool(), arguments)
                    .map(Outcome.Result::new);
        }
        return group.equals(Source.EXECUTIONS)
                ? executions.follow(call, arguments)
                : contain(registry.invoke(invocation(call, arguments)));
    }

    private static Invocation invocation(ActiveCall call, JsonNode arguments) {
        Operation operation = call.tool().operation();
        return new Invocation(
                call.visit().caller(),
                call.visit().pass().admission().running(),
                call.tool().source(),
                operation.name(),
                operation.writes(),
                arguments);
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
