package qbash.registry.account;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.common.credential.Connection;
import qbash.common.credential.ConnectorMessages.Discover;
import qbash.common.credential.ConnectorMessages.StoreAccount;
import qbash.common.json.Json;
import qbash.common.operation.Operation;
import qbash.registry.organization.Member;
import qbash.registry.resource.Draft;
import qbash.registry.resource.Edit;
import qbash.registry.resource.Form;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Place;
import qbash.registry.resource.ResourceKind;
import qbash.registry.secret.Secrets;

@Singleton
class AccountForm implements Form<Account> {
    record Corrections(Map<String, Account.Correction> tools) {}

    private final Secrets secrets;

    AccountForm(Secrets secrets) {
        this.secrets = secrets;
    }

    @Override
    public ResourceKind kind() {
        return ResourceKind.ACCOUNT;
    }

    @Override
    public Account create(Member owner) {
        return new Account(owner);
    }

    @Override
    public void define(Account account, Draft draft, Edit edit, Place place) {
        if (draft.touches("url", "headers")) {
            connect(account, draft.as(Connection.class), edit, place);
        }
        Map<String, Account.Correction> corrections =
                draft.as(Corrections.class).tools();
        if (!corrections.equals(account.corrections) && !account.allows(edit.editor(), Permission.MANAGE)) {
            place.at("tools").forbid("only the account's owner or an administrator can say which tools write");
        }
        account.corrections = corrections;
        Set<String> offered = account.operations.stream().map(Operation::name).collect(Collectors.toSet());
        corrections.keySet().stream()
                .filter(name -> !offered.isEmpty() && !offered.contains(name))
                .forEach(name -> place.at("tools").at(name).warn("the upstream has no such tool now"));
    }

    private void connect(Account account, Connection given, Edit edit, Place place) {
        boolean incomplete = ShownConnection.hasHiddenParts(given);
        ConnectionCheck.check(given, place);
        if (!given.equals(account.connection.asWritten())) {
            if (incomplete && !account.connection.equals(ShownConnection.NONE)) {
                place.reject(
                        "to change the connection, give all of it: %s would send a stored credential to a new place"
                                .formatted(ShownConnection.HIDDEN));
            }
            checkSecrets(
                    account.connection.secrets(),
                    edit,
                    place,
                    "only the owner of the secret %s can change a connection that uses it");
            checkSecrets(given.secretNames(), edit, place, "you cannot refer to the secret %s");
            account.connection = ShownConnection.of(given);
        }
        if (!incomplete) {
            edit.credentials().store(new StoreAccount(account.id(), given));
        }
        readOperations(account, incomplete ? null : given, edit, place);
    }

    private void checkSecrets(Set<String> names, Edit edit, Place place, String refusal) {
        for (String name : names) {
            if (!Connection.SECRET_NAME.matcher(name).matches()) {
                place.reject("a secret's name has up to 100 characters");
            } else if (!secrets.findOrTake(edit, name).allows(edit.editor(), Permission.MANAGE)) {
                place.forbid(refusal.formatted(name));
            }
        }
    }

    /** An account whose upstream cannot be read keeps the operations that it had. */
    private void readOperations(Account account, @Nullable Connection given, Edit edit, Place place) {
        Set<String> names = account.connection.secrets();
        Discover request = new Discover(
                account.organizationId(),
                account.id(),
                account.name(),
                given,
                names.stream().map(name -> secrets.findOrTake(edit, name).id()).toList(),
                edit.credentials().secretsAmong(names));
        edit.credentials().discover(request).ifPresent(discovery -> {
            if (discovery.failure() == null) {
                account.operations = discovery.operations();
            } else {
                place.warn(
                        "saved, but its tools could not be read. %s Then apply again.".formatted(discovery.failure()));
            }
        });
    }

    @Override
    public ObjectNode describe(Account account, Lenders lenders) {
        return Json.object(account.connection.asWritten()).setAll(Json.object(new Corrections(account.corrections)));
    }

    @Override
    public void release(Account account, Edit edit, Place place) {
        edit.credentials().delete(account.id());
    }
}
