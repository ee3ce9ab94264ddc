package qbash.gateway.handler;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import qbash.gateway.GatewaySettings;
import qbash.gateway.backend.MemoryClient;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.Outcome;

/** Has the memory service carry out a folder's operation. */
@Singleton
class FolderHandler {

    private final MemoryClient memory;
    private final int window;

    FolderHandler(MemoryClient memory, GatewaySettings settings) {
        this.memory = memory;
        this.window = settings.outputWindow();
    }

    Future<Outcome> handle(ActiveCall call, JsonNode arguments) {
        boolean windowed = call.request().options().forModel()
                && call.tool().operation().name().equals("memories_get");
        JsonNode sent = windowed ? arguments.<ObjectNode>deepCopy().put("window", window) : arguments;
        return memory.invoke(call.invocation(sent)).map(Outcome.Result::new);
    }
}
