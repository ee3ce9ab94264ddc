package qbash.token.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.common.credential.Connection;
import qbash.common.credential.ConnectorMessages.CredentialChange;
import qbash.common.credential.ConnectorMessages.Discover;
import qbash.common.credential.ConnectorMessages.Revealed;
import qbash.common.credential.ConnectorMessages.StoreAccount;
import qbash.common.credential.ConnectorMessages.StoreSecret;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.Json;

/** Secrets and connections at rest. Calls get an {@link Endpoint}, which never leaves this service. */
@Singleton
@Transactional
public class Vault implements PanacheRepositoryBase<SealedSecret, UUID> {
    private final Cipher cipher;

    Vault(Cipher cipher) {
        this.cipher = cipher;
    }

    /** The ids of the secrets and accounts to which a change would give another credential. */
    Set<UUID> differences(CredentialChange change) {
        UUID organizationId = change.organizationId();
        return Stream.concat(
                        change.secrets().stream()
                                .filter(secret -> differs(
                                        secret.value(),
                                        () -> secret(organizationId, secret.name())
                                                .map(this::open)))
                                .map(StoreSecret::id),
                        change.accounts().stream()
                                .filter(account ->
                                        differs(account.connection(), () -> connection(organizationId, account.id())))
                                .map(StoreAccount::id))
                .collect(Collectors.toSet());
    }

    private static <T> boolean differs(T wanted, Supplier<Optional<T>> stored) {
        try {
            return !stored.get().equals(Optional.of(wanted));
        } catch (QbashException sealedWithALostKey) {
            return true;
        }
    }

    void change(CredentialChange change) {
        UUID organizationId = change.organizationId();
        getSession().clear();
        delete("organizationId = ?1 and id in ?2", organizationId, change.deleted());
        delete("delete from SealedAccount where organizationId = ?1 and id in ?2", organizationId, change.deleted());
        for (StoreSecret secret : change.secrets()) {
            // By name, not id: an earlier save whose registry half was rolled back may have left a row behind.
            delete("organizationId = ?1 and name = ?2", organizationId, secret.name());
            byte[] sealed = cipher.seal(secret.value().getBytes(UTF_8), organizationId, secret.id());
            persist(new SealedSecret(secret.id(), organizationId, secret.name(), sealed));
        }
        for (StoreAccount account : change.accounts()) {
            byte[] sealed = cipher.seal(Json.bytes(account.connection()), organizationId, account.id());
            getSession().merge(new SealedAccount(account.id(), organizationId, sealed));
        }
    }

    Revealed reveal(UUID organizationId, List<UUID> ids) {
        return new Revealed(
                stream("organizationId = ?1 and id in ?2", organizationId, ids)
                        .map(secret -> new StoreSecret(secret.id, secret.name, open(secret)))
                        .toList(),
                ids.stream()
                        .flatMap(id ->
                                connection(organizationId, id)
                                        .map(connection -> new StoreAccount(id, connection))
                                        .stream())
                        .toList());
    }

    public Endpoint endpoint(UUID organizationId, UUID accountId) {
        return Endpoint.of(
                requireConnection(organizationId, accountId),
                name -> secret(organizationId, name).map(this::open).orElseThrow(() -> notSet(name)));
    }

    public Endpoint endpoint(Discover request) {
        UUID organizationId = request.organizationId();
        Connection connection = requireNonNullElseGet(
                request.connection(), () -> requireConnection(organizationId, request.accountId()));
        return Endpoint.of(
                connection,
                name -> request.newSecrets().stream()
                        .filter(secret -> secret.name().equals(name))
                        .map(StoreSecret::value)
                        .findFirst()
                        .or(() -> secret(organizationId, name)
                                .filter(secret -> request.secretIds().contains(secret.id))
                                .map(this::open))
                        .orElseThrow(() -> notSet(name)));
    }

    /** For a trigger or an alert, which keeps it in this service too. */
    public String value(UUID organizationId, UUID secretId) {
        return findByIdOptional(secretId)
                .filter(secret -> secret.organizationId.equals(organizationId))
                .map(this::open)
                .orElseThrow(
                        () -> new QbashException(ErrorCode.SECRET_NOT_SET, "The secret that this needs has no value."));
    }

    private Connection requireConnection(UUID organizationId, UUID accountId) {
        return connection(organizationId, accountId)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "The account has no connection. Give its URL and headers with nothing hidden."));
    }

    private Optional<Connection> connection(UUID organizationId, UUID accountId) {
        return Optional.ofNullable(getSession().find(SealedAccount.class, accountId))
                .filter(account -> account.organizationId.equals(organizationId))
                .map(account ->
                        Json.read(cipher.open(account.sealedConnection, organizationId, accountId), Connection.class));
    }

    private Optional<SealedSecret> secret(UUID organizationId, String name) {
        return find("organizationId = ?1 and name = ?2", organizationId, name).singleResultOptional();
    }

    private String open(SealedSecret secret) {
        return new String(cipher.open(secret.sealedValue, secret.organizationId, secret.id), UTF_8);
    }

    private static QbashException notSet(String name) {
        return new QbashException(
                ErrorCode.SECRET_NOT_SET,
                "The secret %1$s has no value. Set it with `qbash secret set %1$s`.".formatted(name));
    }
}
