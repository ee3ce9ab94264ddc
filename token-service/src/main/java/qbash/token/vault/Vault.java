package qbash.token.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import qbash.common.credential.Connection;
import qbash.common.credential.ConnectorMessages.StoreAccount;
import qbash.common.credential.ConnectorMessages.StoreSecret;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.Json;

/** Secrets and connections at rest. What comes out is an {@link Endpoint}, which never leaves this service. */
@Singleton
@Transactional
public class Vault implements PanacheRepositoryBase<SealedSecret, UUID> {
    private final Cipher cipher;

    Vault(Cipher cipher) {
        this.cipher = cipher;
    }

    void store(StoreSecret secret) {
        byte[] sealed = cipher.seal(secret.value().getBytes(UTF_8), secret.organizationId(), secret.secretId());
        // By name, not id: an earlier save whose registry half was rolled back may have left a row behind.
        delete("organizationId = ?1 and name = ?2", secret.organizationId(), secret.name());
        persist(new SealedSecret(secret.secretId(), secret.organizationId(), secret.name(), sealed));
    }

    /** All or none. Returns the ids of those whose connection differs from the one that was stored. */
    Set<UUID> store(List<StoreAccount> accounts) {
        Set<UUID> changed = new HashSet<>();
        for (StoreAccount account : accounts) {
            if (!isStored(account)) {
                byte[] sealed =
                        cipher.seal(Json.bytes(account.connection()), account.organizationId(), account.accountId());
                getSession().merge(new SealedAccount(account.accountId(), account.organizationId(), sealed));
                changed.add(account.accountId());
            }
        }
        return changed;
    }

    private boolean isStored(StoreAccount account) {
        try {
            return connection(account.organizationId(), account.accountId()).equals(Optional.of(account.connection()));
        } catch (QbashException sealedWithALostKey) {
            return false;
        }
    }

    public Endpoint endpoint(UUID organizationId, UUID accountId) {
        Connection connection = connection(organizationId, accountId)
                .orElseThrow(() ->
                        new QbashException(ErrorCode.NOT_FOUND, "The account has no connection. Apply it again."));
        return endpoint(organizationId, connection);
    }

    public Endpoint endpoint(UUID organizationId, Connection connection) {
        return Endpoint.of(connection, name -> secret(organizationId, name));
    }

    private Optional<Connection> connection(UUID organizationId, UUID accountId) {
        return Optional.ofNullable(getSession().find(SealedAccount.class, accountId))
                .filter(account -> account.organizationId.equals(organizationId))
                .map(account ->
                        Json.read(cipher.open(account.sealedConnection, organizationId, accountId), Connection.class));
    }

    private String secret(UUID organizationId, String name) {
        return find("organizationId = ?1 and name = ?2", organizationId, name)
                .singleResultOptional()
                .map(secret -> new String(cipher.open(secret.sealedValue, organizationId, secret.id), UTF_8))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.SECRET_NOT_SET,
                        "The secret %1$s has no value. Set it with `qbash secret set %1$s`.".formatted(name)));
    }
}
