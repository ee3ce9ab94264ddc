package qbash.gateway.backend;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import qbash.common.credential.TokenMessages;
import qbash.common.credential.TriggerMessages;
import qbash.common.internal.Service;
import qbash.common.internal.ServiceClient;
import qbash.common.internal.ServiceClients;
import qbash.common.operation.Invocation;

@Singleton
public class TokenClient {
    /** A backstop. The token service ends a slow call itself, and can say why. */
    private static final Duration CALL_TIMEOUT = Duration.ofHours(1);

    private final ServiceClient client;

    TokenClient(ServiceClients clients) {
        this.client = clients.connect(Service.TOKEN);
    }

    public Future<TokenMessages.Identity> identify(TokenMessages.TokenHash token) {
        return client.ask("/internal/tokens/identify", token).receive(TokenMessages.Identity.class);
    }

    public Future<ServiceClient.Reply> relay(HttpMethod method, String uri, MultiMap headers, Buffer body) {
        return client.request(method, uri, body)
                .repeatable(method.equals(HttpMethod.GET))
                .relay(headers);
    }

    /** Fails unless the signature is right. */
    public Future<Void> verify(TriggerMessages.Delivery delivery) {
        return client.ask("/internal/proofs/signature", delivery).send().mapEmpty();
    }

    public Future<Void> verify(TriggerMessages.AccessKey key) {
        return client.ask("/internal/proofs/access-key", key).send().mapEmpty();
    }

    public Future<JsonNode> invoke(Invocation call) {
        return client.post("/internal/invocations", call)
                .repeatable(!call.writes())
                .timeout(CALL_TIMEOUT)
                .receive(JsonNode.class);
    }
}
