package qbash.registry.catalog.account;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.ConnectorMessages.AccountId;
import qbash.contracts.connector.ConnectorMessages.Connecting;
import qbash.contracts.connector.ConnectorMessages.Switch;
import qbash.contracts.connector.ConnectorType;
import qbash.contracts.connector.UpstreamOperation;
import qbash.contracts.hosting.StdioServer;
import qbash.contracts.json.Json;
import qbash.contracts.model.ChatSettings;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.QueryLimits;
import qbash.registry.catalog.account.ToolSettings.Supervision;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ToolChange;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.shared.api.ValidationContext;
import qbash.runtime.http.PublicAddress;

@Singleton
class AccountForm implements ResourceForm<Account> {
    /** The keys that are no part of its connection. */
    record Spec(
            @Nullable String connector,
            @Nullable String model,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean defaultModel,
            @Nullable QueryLimits limits,
            @Nullable Supervision supervision,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean trustChanges,
            Map<String, ToolSettings> tools) {}

    /** One of the upstream's tools as it is set, whether or not it is switched on. */
    record ToolState(
            String name,
            boolean enabled,
            boolean writes,
            Supervision supervision,
            @Nullable String warning) {}

    private final ConnectionForm connections;
    private final OpenApiDocumentService descriptions;
    private final UpstreamCheckScheduler checks;
    private final PublicAddress address;

    AccountForm(
            ConnectionForm connections,
            OpenApiDocumentService descriptions,
            UpstreamCheckScheduler checks,
            PublicAddress address) {
        this.connections = connections;
        this.descriptions = descriptions;
        this.checks = checks;
        this.address = address;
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
    public void define(Account account, Draft draft, Edit edit, ValidationContext validation) {
        Spec spec = draft.as(Spec.class);
        account.model = spec.model();
        account.chatSettings = draft.as(ChatSettings.class);
        account.defaultModel = spec.defaultModel();
        keepDisconnected(account, draft.values().path("disconnected").asBoolean(), edit, validation);
        if (draft.touches(
                        "connector",
                        "fields",
                        "type",
                        "url",
                        "headers",
                        "security",
                        "oauth",
                        "openapi",
                        "ca_certificate",
                        "model")
                || StdioForm.KEYS.stream().anyMatch(draft::touches)) {
            connections.define(account, draft, edit, validation);
        }
        checkModel(account, validation);
        if (!corrections(spec.tools()).equals(corrections(account.tools))
                && !account.allows(edit.editor(), Permission.MANAGE)) {
            validation.at("tools").forbid("only the account's owner or an administrator can say which tools write");
        }
        if (spec.limits() != null && !account.connection.type().has(ConnectorType.Trait.DATABASE_URL)) {
            validation
                    .at("limits")
                    .reject("are for an account of the type "
                            + ConnectorType.namesWith(ConnectorType.Trait.DATABASE_URL));
        }
        account.limits = spec.limits();
        account.supervised = spec.supervision() == Supervision.ASK;
        account.tools = spec.tools();
        Set<String> offered =
                account.operations.stream().map(UpstreamOperation::name).collect(Collectors.toSet());
        spec.tools().keySet().stream()
                .filter(name -> !offered.isEmpty() && !offered.contains(name))
                .forEach(name -> validation.at("tools").at(name).warn("the upstream has no such tool now"));
        reviewChanges(account, spec.trustChanges(), edit, validation);
    }

    private static void reviewChanges(Account account, boolean trusted, Edit edit, ValidationContext validation) {
        if (trusted && !account.trustChanges && !account.allows(edit.editor(), Permission.MANAGE)) {
            validation.at("trust_changes").forbid("only the account's owner or an administrator can trust its changes");
        }
        account.trustChanges = trusted;
        List<String> changed = account.changedToolNames();
        if (trusted) {
            account.acceptTools();
        } else if (edit.acceptsNewTools() && !changed.isEmpty()) {
            account.acceptShownTools();
        } else if (!changed.isEmpty()) {
            validation.warn(
                    ToolChange.WARNING_CODE,
                    "new or changed upstream, and not yet accepted: %s. %s"
                            .formatted(String.join(", ", changed), ToolChange.HOW_TO_ACCEPT));
        }
    }

    /**
     * To disconnect ends sign-ins for good, so an export does it only to an account that it creates. The token service
     * is told at each save, since it may only now get the connection.
     */
    private void keepDisconnected(Account account, boolean exportedSo, Edit edit, ValidationContext validation) {
        if (exportedSo && !account.isDisconnected()) {
            if (account.connection.equals(RedactedConnection.NONE)) {
                account.setConnected(false);
                checks.afterSave(account, null);
                validation
                        .at("disconnected")
                        .warn("it is disconnected, and takes no calls until `qbash account connect`");
            } else {
                validation
                        .at("disconnected")
                        .warn("it is connected here, and stays so until `qbash account disconnect`");
            }
        }
        if (account.isDisconnected()) {
            edit.credentials().setConnected(new Switch(new AccountId(account.organizationId(), account.id()), false));
        }
    }

    private static void checkModel(Account account, ValidationContext validation) {
        if (account.isModel() && account.model == null) {
            validation.reject("'model' is required: its provider's name for the model");
        } else if (!account.isModel()
                && !account.connection.equals(RedactedConnection.NONE)
                && (account.model != null || account.defaultModel)) {
            validation.reject("'model' and 'default_model' are for an account of the type "
                    + ConnectorType.namesWith(ConnectorType.Trait.MODEL));
        }
        if (account.connection.equals(RedactedConnection.NONE)) {
            return;
        }
        if (account.chatSettings().api() != null && account.connection.type() != ConnectorType.OPENAI) {
            validation.at("api").reject("is for an account of the type openai");
        } else if (!account.isModel() && !account.chatSettings().equals(ChatSettings.NONE)) {
            validation.reject("'reasoning_effort' and 'max_output_tokens' are for an account of the type "
                    + ConnectorType.namesWith(ConnectorType.Trait.MODEL));
        }
    }

    private static Map<String, Boolean> corrections(Map<String, ToolSettings> tools) {
        Map<String, Boolean> writes = new HashMap<>();
        tools.forEach(
                (name, settings) -> Optional.ofNullable(settings.writes()).ifPresent(value -> writes.put(name, value)));
        return writes;
    }

    @Override
    public ObjectNode describe(Account account, DelegatorNames delegators) {
        StdioServer stdio = account.connection.stdio();
        ObjectNode definition = stdio == null ? Json.object(account.connection.asWritten()) : StdioForm.write(stdio);
        if (account.api != null) {
            definition.withObjectProperty("openapi").setAll(Json.object(account.api));
        }
        definition.setAll(Json.object(account.chatSettings()));
        return definition.setAll(Json.object(new Spec(
                account.connector,
                account.model,
                account.defaultModel,
                account.limits,
                Supervision.of(account.supervised),
                account.trustChanges,
                account.tools)));
    }

    @Override
    public ObjectNode export(Account account, DelegatorNames delegators) {
        ObjectNode definition = describe(account, delegators);
        if (account.api != null) {
            descriptions.export(account, definition.withObjectProperty("openapi"));
        }
        return account.isDisconnected() ? definition.put("disconnected", true) : definition;
    }

    @Override
    public ObjectNode summarize(Account account) {
        ObjectNode summary = Json.object().put("allowed", account.allowed);
        summary.set("type", Json.tree(account.connection.type()));
        summary.set("state", Json.tree(account.accountState()));
        if (account.isModel()) {
            summary.put("model", account.model).put("default_model", account.defaultModel);
        }
        if (account.canBePersonal()) {
            summary.put("own_connect_url", address.resolve(Connecting.pathTo(account.id(), true)));
        }
        return account.connector == null ? summary : summary.put("connector", account.connector);
    }

    @Override
    public ObjectNode inspect(Account account, MemberDirectory directory) {
        ObjectNode view = Json.object();
        ArrayNode states = view.putArray("tool_states");
        for (UpstreamOperation upstreams : account.versions().inUse().values()) {
            Operation set = account.asSet(upstreams);
            states.add(Json.tree(new ToolState(
                    set.name(),
                    account.settingsOf(upstreams).isOn(),
                    set.writes(),
                    Supervision.of(set.supervised()),
                    account.faults.get(set.name()))));
        }
        view.set("changed_tools", Json.tree(account.changedToolNames()));
        return account.problem == null ? view : view.put("problem", account.problem);
    }

    @Override
    public void release(Account account, Edit edit, ValidationContext validation) {
        edit.credentials().delete(account.id());
    }
}
