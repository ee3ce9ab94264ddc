package qbash.gateway.packages;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.CompiledCheck;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.RunMode;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.run.RunView;
import qbash.contracts.search.ToolIndex;
import qbash.contracts.text.StoredText;
import qbash.runtime.concurrent.Lazy;

/** One version of a package, indexed for calls. */
public final class LoadedPackage {
    private static final int WITHHELD_NAMES_TOLD = 20;
    private static final String TO_CONSENT = "To allow that, sign this app out and connect it again, or create a new"
            + " token for this server. Either shows what is allowed.";

    private final ToolPackage definition;
    private final Set<String> withheld;
    private final Map<String, Tool> byName = new HashMap<>();

    /** Tool search's own names are not reserved. They hide a package's tool from direct calls only. */
    private final Map<String, Tool> searchTools = new HashMap<>();

    /** A view knows its tools by its upstream's names, whatever a prefix has made of those. A name that two could mean is for neither. */
    private final Map<String, List<Tool>> byViewsName;

    private final Set<UUID> taskIds = new HashSet<>();
    /** The server's id, if it is in code mode. */
    private final @Nullable UUID codeServerId;

    private final IdentityHashMap<Tool, ArgumentCheck> checks = new IdentityHashMap<>();

    private final List<CompiledCheck> commonChecks;
    private final Map<UUID, List<CompiledCheck>> checksBySource = new HashMap<>();
    private final RelayedContents contents;
    private final Lazy<Future<ToolListing>> listing;
    private final Lazy<Future<ToolIndex>> index;

    LoadedPackage(ToolPackage definition) {
        this(definition, Set.of());
    }

    private LoadedPackage(ToolPackage definition, Set<String> withheld) {
        this.definition = definition;
        this.withheld = withheld;
        GatewayTools.CHECKS.forEach(check -> checks.put(check.tool(), check));
        for (Tool tool : definition.tools()) {
            byName.put(tool.name(), tool);
            checks.put(tool, new ArgumentCheck(tool));
            if (tool.target() instanceof Target.Task) {
                taskIds.add(tool.source().resourceId());
            }
        }
        Set<UUID> withViews = definition.relays().stream()
                .filter(relay -> !relay.views().isEmpty())
                .map(relay -> relay.source().resourceId())
                .collect(Collectors.toSet());
        byViewsName = definition.tools().stream()
                .filter(tool -> withViews.contains(tool.source().id()) && AppViews.isForViews(tool.operation()))
                .collect(Collectors.groupingBy(tool -> tool.operation().name()));
        codeServerId = definition.tools().stream()
                .filter(tool -> tool.target() instanceof Target.Code)
                .map(tool -> tool.source().resourceId())
                .findFirst()
                .orElse(null);
        commonChecks = CompiledCheck.of(definition.guardrails().toAll());
        definition.guardrails().bySource().forEach((id, own) -> checksBySource.put(id, CompiledCheck.of(own)));
        contents = new RelayedContents(definition.relays());
        contents.tools().forEach(tool -> checks.put(tool, new ArgumentCheck(tool)));
        if (definition.guide() != null) {
            byName.put(GatewayTools.READ_GUIDE.name(), GatewayTools.READ_GUIDE);
        }
        if (definition.toolSearch()) {
            Stream.of(GatewayTools.SEARCH, GatewayTools.DESCRIBE, GatewayTools.CALL)
                    .forEach(tool -> searchTools.put(tool.name(), tool));
        }
        listing = Lazy.inBackground(() -> ToolListing.of(definition, contents));
        index = Lazy.inBackground(() -> new ToolIndex(definition.tools().stream()
                .filter(tool -> !GatewayTools.isAlwaysListed(tool) && AppViews.isForModels(tool.operation()))
                .toList()));
    }

    /** As a token gets it whose holder has not consented to these tools and relays. Its instructions say so. */
    LoadedPackage without(List<String> names) {
        Set<String> gone = Set.copyOf(names);
        String notice = "This connection lacks %s%s, which would use its holder's own access. %s"
                .formatted(
                        names.stream().limit(WITHHELD_NAMES_TOLD).collect(Collectors.joining(", ")),
                        names.size() > WITHHELD_NAMES_TOLD ? " and more" : "",
                        TO_CONSENT);
        return new LoadedPackage(
                new ToolPackage(
                        definition.name(),
                        (definition.instructions() + "\n\n" + notice).strip(),
                        definition.guide(),
                        definition.waits(),
                        definition.toolSearch(),
                        definition.tools().stream()
                                .filter(tool -> !gone.contains(tool.name()))
                                .toList(),
                        definition.relays().stream()
                                .filter(relay -> !gone.contains(relay.label()))
                                .toList(),
                        definition.ownAccess(),
                        definition.guardrails()),
                gone);
    }

    public ToolPackage definition() {
        return definition;
    }

    public Future<ToolListing> listing() {
        return listing.get();
    }

    Future<ToolIndex> index() {
        return index.get();
    }

    /** The tool that a client means when it calls this name. */
    public Optional<Tool> find(String name) {
        return Optional.ofNullable(searchTools.getOrDefault(name, byName.get(name)))
                .or(() -> Optional.ofNullable(byViewsName.get(name))
                        .filter(meant -> meant.size() == 1)
                        .map(List::getFirst));
    }

    /** The tool that the view of another means by this name. A view has only those of its own source. */
    public Tool forViewOf(Tool shown, String name) {
        return byViewsName.getOrDefault(name, List.of()).stream()
                .filter(tool -> tool.source().resourceId().equals(shown.source().id()))
                .findFirst()
                .orElseThrow(() ->
                        unknown(name, "A view can call only the tools of its own source that are open to views."));
    }

    public Tool named(String name) {
        return find(name).orElseThrow(() -> unknown(name, "Refresh your list of tools."));
    }

    /** The tool that {@code describe_tool} and {@code call_tool} mean by this name. */
    public Tool behindSearch(String name) {
        return Optional.ofNullable(byName.get(name))
                .filter(tool -> AppViews.isForModels(tool.operation()))
                .orElseThrow(() -> unknown(name, "Find one with search_tools."));
    }

    private QbashException unknown(String name, String advice) {
        if (withheld.contains(name)) {
            return new QbashException(
                    ErrorCode.UNKNOWN_TOOL,
                    "The tool '%s' uses your own access, which you have not allowed this token. %s"
                            .formatted(name, TO_CONSENT));
        }
        return new QbashException(
                ErrorCode.UNKNOWN_TOOL,
                "This server has no tool named '%s'. %s".formatted(StoredText.clean(name, 200), advice));
    }

    /** By source and operation, since a tool may have been renamed meanwhile. */
    public boolean serves(Tool earlier) {
        return checks.containsKey(earlier)
                || (earlier.source().kind() == Source.Kind.HOST
                        && definition.tools().stream()
                                .anyMatch(tool -> tool.source().equals(earlier.source())))
                || contents.tools().contains(earlier)
                || definition.tools().stream()
                        .anyMatch(tool -> Objects.equals(
                                        tool.source().id(), earlier.source().id())
                                && tool.operation()
                                        .name()
                                        .equals(earlier.operation().name()));
    }

    public Optional<Tool> ofAccount(UUID accountId, String operation) {
        return definition.tools().stream()
                .filter(tool -> accountId.equals(tool.source().id())
                        && tool.operation().name().equals(operation))
                .findFirst();
    }

    public RelayedContents contents() {
        return contents;
    }

    /**
     * Whether it is a run of one of these tasks, or a snippet that was sent to this server. A token that lacks some tools
     * follows only its own snippets, since another's may have called those.
     */
    public boolean serves(RunView run, @Nullable UUID tokenId) {
        if (run.mode() != RunMode.CODE) {
            return taskIds.contains(run.taskId());
        }
        return codeServerId != null
                && codeServerId.equals(run.origin().serverId())
                && (withheld.isEmpty() || Objects.equals(tokenId, run.origin().tokenId()));
    }

    public boolean runsCode() {
        return codeServerId != null;
    }

    public ArgumentCheck argumentCheck(Tool tool) {
        return tool.target() instanceof Target.Host ? HostTools.CHECK : requireNonNull(checks.get(tool));
    }

    /** Those of its guardrails that hold for all its tools. */
    public List<CompiledCheck> commonChecks() {
        return commonChecks;
    }

    /** Those that hold for one source besides. */
    public List<CompiledCheck> checksOf(@Nullable UUID sourceId) {
        return checksBySource.getOrDefault(sourceId, List.of());
    }
}
