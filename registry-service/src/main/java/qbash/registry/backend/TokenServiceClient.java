package qbash.registry.backend;

import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import qbash.common.credential.ConnectorMessages.Discover;
import qbash.common.credential.ConnectorMessages.Discovery;
import qbash.common.credential.ConnectorMessages.StoreAccount;
import qbash.common.credential.ConnectorMessages.StoreSecret;
import qbash.common.credential.ConnectorMessages.Stored;
import qbash.common.credential.TokenMessages.Issue;
import qbash.common.credential.TokenMessages.Issued;
import qbash.common.credential.TokenMessages.Reach;
import qbash.common.credential.TokenMessages.Revoke;
import qbash.common.credential.TokenMessages.Summary;
import qbash.common.internal.Blocking;
import qbash.common.internal.Service;
import qbash.common.internal.ServiceClient;
import qbash.common.internal.ServiceClients;

/** The token service. It trusts the registry, so access is decided before any of these is called. */
@Singleton
public class TokenServiceClient {
    /** Longer than the token service itself gives an upstream. */
    private static final Duration DISCOVERY_TIMEOUT = Duration.ofSeconds(60);

    private final ServiceClient client;

    TokenServiceClient(ServiceClients clients) {
        this.client = clients.connect(Service.TOKEN);
    }

    public Issued issue(Issue request) {
        return Blocking.await(client.post("/internal/tokens/issue", request).receive(Issued.class));
    }

    public List<Summary> list(Reach reach) {
        return List.of(
                Blocking.await(client.post("/internal/tokens/list", reach).receive(Summary[].class)));
    }

    public void revoke(Revoke request) {
        Blocking.await(client.post("/internal/tokens/revoke", request).send());
    }

    public void storeSecret(StoreSecret request) {
        Blocking.await(client.post("/internal/secrets", request).send());
    }

    public Stored storeAccounts(List<StoreAccount> request) {
        return Blocking.await(client.post("/internal/accounts", request).receive(Stored.class));
    }

    public Future<Discovery> discover(Discover request) {
        return client.post("/internal/connectors/discover", request)
                .timeout(DISCOVERY_TIMEOUT)
                .receive(Discovery.class);
    }
}
