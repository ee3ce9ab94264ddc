package qbash.registry.catalog.account;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.persistence.Convert;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.hibernate.annotations.ColumnTransformer;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.AccountState;
import qbash.contracts.connector.Connection;
import qbash.contracts.connector.ConnectorMessages.Discovery;
import qbash.contracts.connector.ConnectorType;
import qbash.contracts.connector.UpstreamOffer;
import qbash.contracts.connector.UpstreamOperation;
import qbash.contracts.hosting.StdioServer;
import qbash.contracts.json.Json;
import qbash.contracts.model.ChatSettings;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.McpContents;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.QueryLimits;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.account.connector.AllowedConnectors;
import qbash.registry.catalog.account.connector.ConnectorCatalog;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ToolChange;
import qbash.registry.identity.organization.Member;

/** A connector account, with what was last read from its upstream. Its credentials are in the token service. */
@Entity
@DiscriminatorValue("ACCOUNT")
public class Account extends OperationSource {
    private static final int MAX_PROBLEM_BYTES = 2_000;

    /** They are this release's, whichever release last read the provider. */
    static final List<UpstreamOperation> MODEL_OPERATIONS = List.of(UpstreamOperation.of(BuiltInOperations.CHAT));

    @Nullable
    String connector;

    /** Whether its organization allows its upstream. */
    boolean allowed = true;

    @Convert(converter = AccountColumns.ConnectionColumn.class)
    @ColumnTransformer(write = "?::json")
    RedactedConnection connection = RedactedConnection.NONE;

    @Convert(converter = AccountColumns.ApiColumn.class)
    @ColumnTransformer(write = "?::json")
    @Nullable
    OpenApiSelection api;

    @Convert(converter = AccountColumns.LimitsColumn.class)
    @ColumnTransformer(write = "?::json")
    @Nullable
    QueryLimits limits;

    /** Its provider's name for the model, if it is one. */
    @Nullable
    String model;

    @Convert(converter = AccountColumns.ChatColumn.class)
    @ColumnTransformer(write = "?::json")
    @Nullable
    ChatSettings chatSettings;

    /** Whether the builder prefers it. */
    boolean defaultModel;

    /** For the tools that do not say otherwise. */
    boolean supervised;

    @Convert(converter = AccountColumns.ToolsColumn.class)
    @ColumnTransformer(write = "?::json")
    Map<String, ToolSettings> tools = Map.of();

    @Enumerated(EnumType.STRING)
    private AccountState state = AccountState.NOT_INITIALIZED;

    @Nullable
    String problem;

    @Convert(converter = AccountColumns.OperationsColumn.class)
    @ColumnTransformer(write = "?::json")
    List<UpstreamOperation> operations = List.of();

    /** Null while they are {@link #operations}. */
    @Convert(converter = AccountColumns.OperationsColumn.class)
    @ColumnTransformer(write = "?::json")
    private @Nullable List<UpstreamOperation> acceptedOperations;

    /** Whether its upstream's changes to a tool count as accepted. */
    boolean trustChanges;

    private transient @Nullable ToolVersions versions;

    @Convert(converter = AccountColumns.FaultsColumn.class)
    @ColumnTransformer(write = "?::json")
    Map<String, String> faults = Map.of();

    @Convert(converter = AccountColumns.ContentsColumn.class)
    @ColumnTransformer(write = "?::json")
    private McpContents contents = McpContents.NONE;

    /** All that a read of its upstream can change. */
    public record UpstreamSnapshot(
            AccountState state,
            @Nullable String problem,
            List<UpstreamOperation> operations,
            Map<String, String> faults,
            McpContents contents) {}

    protected Account() {}

    Account(Member owner) {
        super(ResourceKind.ACCOUNT, owner);
    }

    public UpstreamSnapshot snapshot() {
        return new UpstreamSnapshot(state, problem, operations, faults, contents);
    }

    /**
     * An upstream that cannot be read keeps what it had. What one person was shown of their resources is not kept.
     *
     * @param own whether it was read with a member's own credential, which says nothing of the account's
     */
    public UpstreamSnapshot after(Discovery found, boolean own) {
        UpstreamOffer offer = requireNonNullElse(found.offer(), new UpstreamOffer(operations, faults, contents, false));
        return new UpstreamSnapshot(
                own ? state : requireNonNullElse(found.state(), state),
                own
                        ? problem
                        : Optional.ofNullable(found.failure())
                                .map(text -> StoredText.clean(text, MAX_PROBLEM_BYTES))
                                .orElse(null),
                offer.operations(),
                offer.faults(),
                own || connection.namesCaller() ? offer.contents().withoutResources() : offer.contents());
    }

    public void learn(UpstreamSnapshot found) {
        state = found.state();
        problem = found.problem();
        acceptedOperations =
                trustChanges || !hasUpstreamsWording() ? null : versions().acceptedAfter(found.operations());
        operations = found.operations();
        faults = found.faults();
        contents = found.contents();
    }

    /** The tools of a database, a model and an API without a description are qbash's own. */
    private boolean hasUpstreamsWording() {
        ConnectorType type = connection.type();
        return type.has(ConnectorType.Trait.OPENAPI)
                ? api != null
                : !type.isModel() && !type.has(ConnectorType.Trait.DATABASE_URL);
    }

    void acceptTools() {
        acceptedOperations = null;
    }

    /** Those that {@link #toolChanges} shows. A tool that is switched off is reviewed when it is switched on. */
    void acceptShownTools() {
        List<UpstreamOperation> before = requireNonNullElse(acceptedOperations, operations);
        List<UpstreamOperation> accepted = operations.stream()
                .flatMap(latest -> settingsOf(latest).isOn()
                        ? Stream.of(latest)
                        : before.stream().filter(earlier -> earlier.name().equals(latest.name())))
                .toList();
        acceptedOperations = accepted.equals(operations) ? null : accepted;
    }

    /** Those of the tools that are switched on. */
    public List<ToolChange> toolChanges() {
        return versions().changes().values().stream()
                .filter(change -> settingsOf(change.latest()).isOn())
                .toList();
    }

    List<String> changedToolNames() {
        return toolChanges().stream().map(change -> change.latest().name()).toList();
    }

    @Override
    public Optional<ToolChange> changeOf(String operation) {
        return Optional.ofNullable(versions().changes().get(operation));
    }

    public AccountState accountState() {
        return state;
    }

    /** Switched on, it is not known to work until its upstream has been read. */
    public void setConnected(boolean on) {
        state = on ? AccountState.NOT_INITIALIZED : AccountState.DISCONNECTED;
        problem = null;
    }

    boolean isDisconnected() {
        return state == AccountState.DISCONNECTED;
    }

    /** Whether its upstream may be contacted. */
    public boolean isReachable() {
        return allowed && state != AccountState.DISCONNECTED;
    }

    public void applyRules(AllowedConnectors rules, ConnectorCatalog catalog) {
        allowed = rules.allows(catalog.find(connector), connection.asWritten());
    }

    @Override
    public boolean changesByItself() {
        return true;
    }

    @Override
    public boolean isActive() {
        return allowed;
    }

    @Override
    public Source source() {
        return new Source(
                Source.Kind.ACCOUNT,
                id(),
                name(),
                connection.namesCaller() ? Source.Acts.FOR_CALLER : Source.Acts.AS_ITSELF);
    }

    @Override
    public McpContents contents() {
        return contents;
    }

    @Override
    public boolean isModel() {
        return connection.type().isModel();
    }

    public ConnectorType type() {
        return connection.type();
    }

    /** What it runs, if we host it. */
    public Optional<StdioServer> stdio() {
        return Optional.ofNullable(connection.stdio());
    }

    ChatSettings chatSettings() {
        return requireNonNullElse(chatSettings, ChatSettings.NONE);
    }

    public boolean isDefaultModel() {
        return defaultModel;
    }

    /** The id of its entry in the catalog. */
    public Optional<String> connector() {
        return Optional.ofNullable(connector);
    }

    @Override
    public List<String> variableNames() {
        return connection.variables();
    }

    public boolean sendsPastedCredential() {
        return connection.sendsPasted();
    }

    @Override
    public boolean canBePersonal() {
        return connection.canBePersonal();
    }

    @Override
    protected Map<String, Object> settings() {
        Connection written = connection.asWritten();
        ObjectNode stdio = written.stdio() == null ? Json.object() : Json.object(written.stdio());
        Map<String, Object> settings = new HashMap<>(Map.ofEntries(
                Map.entry("connector", Optional.ofNullable(connector)),
                Map.entry("type", written.type()),
                Map.entry("url", written.url()),
                Map.entry("headers", written.headers()),
                Map.entry("security", written.security()),
                Map.entry("ca_certificate", Optional.ofNullable(written.caCertificate())),
                Map.entry("oauth", Optional.ofNullable(written.oauth())),
                Map.entry("openapi", Arrays.asList(written.openapi(), api)),
                Map.entry("limits", Optional.ofNullable(limits)),
                Map.entry("model", Optional.ofNullable(model)),
                Map.entry("api", Optional.ofNullable(chatSettings().api())),
                Map.entry("reasoning_effort", Optional.ofNullable(chatSettings().reasoningEffort())),
                Map.entry(
                        "max_output_tokens", Optional.ofNullable(chatSettings().maxOutputTokens())),
                Map.entry("default_model", defaultModel),
                Map.entry("disconnected", isDisconnected()),
                Map.entry("supervision", supervised),
                Map.entry("operations", operations),
                Map.entry("changed_tools", List.copyOf(versions().changes().keySet())),
                Map.entry("trust_changes", trustChanges),
                Map.entry("tools", tools)));
        StdioForm.KEYS.forEach(key -> settings.put(key, stdio.path(key)));
        return settings;
    }

    @Override
    public boolean dependsOn(Resource other) {
        return super.dependsOn(other)
                || (other.kind() == ResourceKind.SECRET && connection.secrets().contains(other.name()));
    }

    @Override
    public List<Operation> operations() {
        return versions().inUse().values().stream()
                .filter(operation -> settingsOf(operation).isOn())
                .map(this::asSet)
                .toList();
    }

    ToolSettings settingsOf(UpstreamOperation operation) {
        return tools.getOrDefault(operation.name(), ToolSettings.NONE);
    }

    Operation asSet(UpstreamOperation offered) {
        return settingsOf(offered).applyTo(offered.operation(), supervised);
    }

    @Override
    public Target target(Operation operation) {
        return targetOf(requireNonNull(versions().inUse().get(operation.name())));
    }

    @Override
    public Tool toolOf(UpstreamOperation version) {
        return new Tool(version.name(), source(), asSet(version), targetOf(version));
    }

    private Target targetOf(UpstreamOperation version) {
        return connection
                .type()
                .target(version, new ConnectorType.CallSettings(connection.url(), limits, model, chatSettings()));
    }

    ToolVersions versions() {
        List<UpstreamOperation> offered = isModel() ? MODEL_OPERATIONS : operations;
        if (versions == null || !versions.isOf(offered, acceptedOperations)) {
            versions = new ToolVersions(offered, acceptedOperations);
        }
        return versions;
    }
}
