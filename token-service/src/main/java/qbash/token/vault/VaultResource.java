package qbash.token.vault;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import qbash.common.credential.ConnectorMessages;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;

/** Credentials go in. No route gives one back. */
@Path("/internal")
@CalledBy(Service.REGISTRY)
@RunOnVirtualThread
public class VaultResource {
    private final Vault vault;

    VaultResource(Vault vault) {
        this.vault = vault;
    }

    @POST
    @Path("/secrets")
    public void storeSecret(ConnectorMessages.StoreSecret secret) {
        vault.store(secret);
    }

    @POST
    @Path("/accounts")
    public ConnectorMessages.Stored storeAccounts(List<ConnectorMessages.StoreAccount> accounts) {
        return new ConnectorMessages.Stored(vault.store(accounts));
    }
}
