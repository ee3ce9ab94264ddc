package qbash.registry.catalog.account;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.Connection;
import qbash.contracts.connector.ConnectorMessages.Discovery;
import qbash.contracts.connector.ConnectorMessages.StoreAccount;
import qbash.contracts.connector.ConnectorMessages.Unsaved;
import qbash.contracts.connector.ConnectorType;
import qbash.contracts.json.Json;
import qbash.contracts.model.ChatSettings;
import qbash.registry.catalog.account.connector.ConnectorCatalog;
import qbash.registry.catalog.account.connector.ConnectorEntry;
import qbash.registry.catalog.account.connector.ConnectorPolicy;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.secret.SecretService;
import qbash.registry.identity.edit.Edit;
import qbash.registry.shared.api.ValidationContext;

/** Saves how an account reaches its upstream, and reads what is there. */
@Singleton
class ConnectionForm {
    private static final int MAX_FAULTS_TOLD = 20;

    record Described(OpenApiDocumentService.@Nullable Spec openapi) {}

    private final SecretService secrets;
    private final ConnectorCatalog catalog;
    private final ConnectorPolicy rules;
    private final OpenApiDocumentService descriptions;
    private final UpstreamCheckScheduler checks;
    private final Event<UpstreamChanged> moved;
    private final StdioForm stdio;

    ConnectionForm(
            SecretService secrets,
            ConnectorCatalog catalog,
            ConnectorPolicy rules,
            OpenApiDocumentService descriptions,
            UpstreamCheckScheduler checks,
            Event<UpstreamChanged> moved,
            StdioForm stdio) {
        this.stdio = stdio;
        this.moved = moved;
        this.secrets = secrets;
        this.catalog = catalog;
        this.rules = rules;
        this.descriptions = descriptions;
        this.checks = checks;
    }

    void define(Account account, Draft draft, Edit edit, ValidationContext validation) {
        String connector = draft.values().path("connector").textValue();
        Optional<ConnectorEntry> entry = catalog.find(connector);
        if (connector != null && entry.isEmpty() && !(connector.equals(account.connector) && hasUpstream(draft))) {
            validation.at("connector").reject("the catalog has no '%s'; it has %s".formatted(connector, catalog.ids()));
            return;
        }
        if (entry.isEmpty() && (!hasUpstream(draft) || draft.values().has("fields"))) {
            validation.reject(
                    "an account has a 'url', a 'command', or a 'connector' from the catalog and its 'fields'");
            return;
        }
        Optional<ObjectNode> filled =
                entry.isEmpty() ? Optional.of(draft.values()) : entry.get().fill(draft, validation);
        if (filled.isEmpty()) {
            return;
        }
        Optional<Connection> checked = check(filled.get(), account, edit, validation);
        if (checked.isEmpty()) {
            return;
        }
        Connection written = checked.get();
        OpenApiDocumentService.Spec openapi =
                Json.convert(filled.get(), Described.class).openapi();
        if (openapi != null && !written.type().has(ConnectorType.Trait.OPENAPI)) {
            validation
                    .at("openapi")
                    .reject("is for an account of the type " + ConnectorType.namesWith(ConnectorType.Trait.OPENAPI));
        }
        account.connector = connector;
        account.model = filled.get().path("model").textValue();
        account.chatSettings = Json.convert(filled.get(), ChatSettings.class);

        List<Object> origin = originOfTools(account);
        descriptions.define(account, openapi, edit, validation.at("openapi"));
        Connection given = written.describedBy(account.api == null ? null : account.api.sha256());
        Connection before = account.connection.asWritten();
        replace(account, given, entry.map(found -> found.secretValues(draft)).orElse(List.of()), edit, validation);
        if (!upstreamOf(before).equals(upstreamOf(account.connection.asWritten()))) {
            moved.fire(new UpstreamChanged(account.id()));
        }
        boolean wasAllowed = account.allowed;
        account.applyRules(rules.of(account.organizationId()), catalog);
        if (!account.allowed) {
            String why = "this organization's administrators do not allow this "
                    + (given.stdio() == null
                            ? "connector or host"
                            : "package, one of its hosts, or a variable that loads other code");
            if (!wasAllowed && before.equals(account.connection.asWritten())) {
                validation.warn(why + ", so it serves nothing");
            } else {
                validation.forbid(why);
            }
        }
        // To read a hosted server starts it, and it has nothing new to say until it is changed.
        boolean known =
                given.stdio() != null && before.equals(account.connection.asWritten()) && !account.operations.isEmpty();
        if (account.isReachable() && !known) {
            read(account, RedactedConnection.hasHiddenParts(given) ? null : given, edit, validation);
        }
        // If the new upstream could not be read, the tools are still the old one's.
        if (!origin.equals(originOfTools(account)) && account.isReachable() && account.problem == null) {
            account.acceptTools();
        }
    }

    private static boolean hasUpstream(Draft draft) {
        return draft.values().has("url") || draft.values().has("command");
    }

    private Optional<Connection> check(ObjectNode values, Account account, Edit edit, ValidationContext validation) {
        Connection written = Json.convert(values, Connection.class);
        if (written.type() == ConnectorType.STDIO || (values.has("command") && !values.has("type"))) {
            return stdio.read(values, account.connection.stdio(), edit, validation)
                    .map(Connection::new);
        }
        StdioForm.rejectKeys(values, validation);
        ConnectionValidator.check(written, validation);
        return Optional.of(written);
    }

    private static List<String> upstreamOf(Connection connection) {
        return connection.stdio() == null
                ? List.of(connection.url())
                : connection.stdio().parsed().packageNames();
    }

    /** An editor who changes any of this has chosen the tools that come with it. */
    private static List<Object> originOfTools(Account account) {
        Connection connection = account.connection.asWritten();
        return Arrays.asList(
                connection.type(),
                upstreamOf(connection),
                connection.openapi() == null ? null : connection.openapi().url(),
                account.api == null ? null : account.api.sha256());
    }

    private void replace(
            Account account, Connection given, List<String> secretFields, Edit edit, ValidationContext validation) {
        boolean incomplete = RedactedConnection.hasHiddenParts(given);
        if (!given.equals(account.connection.asWritten())) {
            if (incomplete && !account.connection.equals(RedactedConnection.NONE)) {
                validation.reject(
                        "to change the connection, give all of it: %s would send a stored credential to a new place"
                                .formatted(RedactedConnection.HIDDEN));
            }
            checkSecrets(
                    account.connection.secrets(),
                    edit,
                    validation,
                    "only the owner of the secret %s can change a connection that uses it");
            checkSecrets(given.secretNames(), edit, validation, "you cannot refer to the secret %s");
            if (given.type() != account.connection.type()) {
                // A model's operation is known before its provider has been reached.
                account.operations = given.type().isModel() ? Account.MODEL_OPERATIONS : List.of();
            }
            account.connection = RedactedConnection.of(given, secretFields);
        }
        if (!incomplete) {
            edit.credentials().store(new StoreAccount(account.id(), given));
        }
    }

    private void checkSecrets(Set<String> names, Edit edit, ValidationContext validation, String refusal) {
        for (String name : names) {
            if (!Connection.SECRET_NAME.matcher(name).matches()) {
                validation.reject("a secret's name has up to 100 characters");
            } else if (!secrets.findOrTake(edit, name).allows(edit.editor(), Permission.MANAGE)) {
                validation.forbid(refusal.formatted(name));
            }
        }
    }

    private void read(Account account, @Nullable Connection given, Edit edit, ValidationContext validation) {
        Set<String> names = account.connection.secrets();
        Unsaved unsaved = new Unsaved(
                given,
                names.stream().map(name -> secrets.findOrTake(edit, name).id()).toList(),
                edit.credentials().secretsAmong(names));
        Optional<Discovery> discovery = edit.credentials()
                .discover(checks.request(account, edit.editor().personId(), false, unsaved));
        discovery.ifPresent(found -> {
            account.learn(account.after(found, false));
            if (found.wantsSignIn()) {
                validation.warn(
                        "saved, and it needs a sign-in: choose Connect in the console, or run `qbash account connect`");
            } else if (found.failure() != null) {
                validation.warn("saved, but its tools could not be read. %s qbash tries again by itself."
                        .formatted(found.failure()));
            }
            found.warnings().forEach(validation::warn);
            account.faults.entrySet().stream()
                    .limit(MAX_FAULTS_TOLD)
                    .forEach(fault -> validation.warn(
                            "the tool '%s' may not work: %s".formatted(fault.getKey(), fault.getValue())));
        });
        checks.afterSave(account, discovery.orElse(null));
    }
}
