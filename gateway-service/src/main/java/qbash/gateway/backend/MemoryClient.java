package qbash.gateway.backend;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.time.Duration;
import qbash.common.internal.Service;
import qbash.common.internal.ServiceClient;
import qbash.common.internal.ServiceClients;
import qbash.common.operation.Invocation;

@Singleton
public class MemoryClient {
    /** The largest documents take a while to index. */
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final ServiceClient client;

    MemoryClient(ServiceClients clients) {
        this.client = clients.connect(Service.MEMORY);
    }

    public Future<JsonNode> invoke(Invocation call) {
        return client.post("/internal/invocations", call)
                .repeatable(!call.writes())
                .timeout(TIMEOUT)
                .receive(JsonNode.class);
    }
}
