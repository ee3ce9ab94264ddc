package qbash.registry.execution.packages;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.AttachedGuardrails;
import qbash.contracts.guardrail.Guarding;
import qbash.contracts.guardrail.GuardrailSpec;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FolderKey;
import qbash.contracts.operation.AppViews;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.McpContents;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Consent;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.packages.Preset;
import qbash.contracts.packages.Relay;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.account.Account;
import qbash.registry.catalog.account.connector.ConnectorPolicy;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.folder.Folder;
import qbash.registry.catalog.folder.FolderModelService;
import qbash.registry.catalog.folder.MemoryResource;
import qbash.registry.catalog.graph.Graph;
import qbash.registry.catalog.guardrail.Guardrail;
import qbash.registry.catalog.guardrail.GuardrailService;
import qbash.registry.catalog.resource.BuiltInToolProvider;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.server.RelayCollector;
import qbash.registry.catalog.server.Server;
import qbash.registry.catalog.server.ServerSource;
import qbash.registry.catalog.task.Binding;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskDefinition;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.catalog.task.TaskRevisionRepository;
import qbash.registry.catalog.task.TriggerIndex;
import qbash.registry.catalog.task.TriggerSpec;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunAccess;
import qbash.registry.execution.run.RunRepository;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;

/** Works out what a package serves now. */
@Singleton
@Transactional
public class PackageResolver {
    /** The longest that a check may take. */
    private static final int JUDGE_WAIT_SECONDS = 120;

    private record Served(ToolPackage tools, OwnAccessAnalyzer ownAccess) {
        ToolPackage withNeeds() {
            return tools.needing(ownAccess.permissionsByName());
        }
    }

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final TriggerIndex triggers;
    private final RunRepository runs;
    private final RunAccess access;
    private final FolderModelService folderModels;
    private final BuiltInToolProvider builtIns;
    private final TaskRevisionRepository revisions;
    private final ConnectorPolicy connectors;
    private final GuardrailService guardrails;
    private final AppPackages apps;

    PackageResolver(
            MemberRepository members,
            ResourceRepository resources,
            TriggerIndex triggers,
            RunRepository runs,
            RunAccess access,
            FolderModelService folderModels,
            BuiltInToolProvider builtIns,
            TaskRevisionRepository revisions,
            ConnectorPolicy connectors,
            GuardrailService guardrails,
            AppPackages apps) {
        this.connectors = connectors;
        this.folderModels = folderModels;
        this.members = members;
        this.resources = resources;
        this.triggers = triggers;
        this.runs = runs;
        this.access = access;
        this.builtIns = builtIns;
        this.revisions = revisions;
        this.guardrails = guardrails;
        this.apps = apps;
    }

    ToolPackage resolve(PackageKey key) {
        ToolPackage served = toolsOf(key);
        UUID organizationId = key.organizationId();
        return switch (key.kind()) {
            case GUARDRAIL -> {
                GuardrailSpec own = find(Guardrail.class, key).spec();
                ToolPackage judges = guardrails.forJudge(organizationId, own.organizationWide(), List.of(), served);
                yield judges.guardedBy(judges.guardrails().with(key.id(), List.of(own)));
            }
            case RUN -> guard(runs.findById(key.id()), served);
            case SERVER -> guard(key, List.of(key.id()), served);
            case BINDINGS -> guard(key, List.of(revisions.findCached(key.id()).taskId()), served);
            default -> guard(key, List.of(), served);
        };
    }

    private ToolPackage guard(PackageKey key, List<UUID> holderIds, ToolPackage served) {
        return served.guardedBy(guardrails.forPackage(key.organizationId(), holderIds, served.tools()));
    }

    private ToolPackage guard(Run run, ToolPackage served) {
        UUID organizationId = run.starter().organizationId();
        List<UUID> holderIds = runs.tasksAndServersBehind(run);
        if (Guarding.isJudge(run.guarding())) {
            return guardrails.forJudge(
                    organizationId, run.guarding() == Guarding.ORGANIZATIONS_JUDGE, holderIds, served);
        }
        AttachedGuardrails all = guardrails.forPackage(organizationId, holderIds, served.tools());
        return served.guardedBy(
                run.hasTask() ? guardrails.insideRun(run.id(), resources.findById(run.taskId()), all) : all);
    }

    private ToolPackage toolsOf(PackageKey key) {
        return switch (key.kind()) {
            case GUARDRAIL -> ofJudges(find(Guardrail.class, key));
            case SERVER ->
                find(Resource.class, key) instanceof App app
                        ? apps.atItsAddress(app, false)
                        : servedBy(find(Server.class, key));
            case APP_DRAFT -> apps.atItsAddress(find(App.class, key), true);
            case PRESET -> builtIns.preset(Preset.of(key).orElseThrow());
            case TASK -> servedBy(find(Task.class, key));
            case REVISION -> {
                TaskRevision revision = revisions.findCached(key.id());
                Task task = resources
                        .byId(Task.class, key.organizationId(), revision.taskId())
                        .orElseThrow(PackageResolver::gone);
                yield ToolPackage.bare(task.name(), 0, List.of(task.toolAt(revision)));
            }
            case FOLDER -> ofMemory(find(Folder.class, key), BuiltInOperations.FOLDER_UPKEEP);
            case GRAPH -> ofMemory(find(Graph.class, key), BuiltInOperations.GRAPH_UPKEEP);
            case FOLDER_MODEL ->
                ToolPackage.bare("model", 0, List.of(folderModels.of(new FolderKey(key.organizationId(), key.id()))));
            case VIEWS -> ofViews(find(Account.class, key));
            case TRIGGER -> ofTrigger(triggers.byId(key.id()).orElseThrow(PackageResolver::gone));
            case BINDINGS -> {
                TaskDefinition task = definition(key.id());
                yield ofBindings(
                        key.organizationId(),
                        task.bindings(),
                        RunPackage.of(task, connectors.of(key.organizationId()), builtIns));
            }
            case RUN -> {
                Run run = runs.findByIdOptional(key.id()).orElseThrow(PackageResolver::gone);
                yield ofBindings(
                        key.organizationId(),
                        access.bindings(run),
                        run.isBuild()
                                ? RunPackage.ofBuild(builtIns)
                                : RunPackage.of(
                                                definition(run.revisionId()),
                                                connectors.of(key.organizationId()),
                                                builtIns)
                                        .forRun(
                                                run.id(),
                                                resources.findById(run.taskId()).name(),
                                                !run.grants().fileIds().isEmpty()));
            }
        };
    }

    /** What a token allows if it is made now, for a stored server, the official one or a task. */
    public Consent consentFor(UUID organizationId, UUID id) {
        if (id.equals(Preset.OFFICIAL.idIn(organizationId))) {
            return new OwnAccessAnalyzer(resources, organizationId, builtIns.preset(Preset.OFFICIAL), null).consent();
        }
        return resources
                .byId(Server.class, organizationId, id)
                .map(this::ofServer)
                .or(() -> resources.byId(Task.class, organizationId, id).map(this::ofTask))
                .orElseThrow(PackageResolver::gone)
                .ownAccess()
                .consent();
    }

    public ToolPackage servedBy(Task task) {
        return ofTask(task).withNeeds();
    }

    public ToolPackage servedBy(Server server) {
        return ofServer(server).withNeeds();
    }

    private TaskDefinition definition(UUID revisionId) {
        return revisions.findCached(revisionId).definition();
    }

    private Served ofServer(Server server) {
        RelayCollector relays = new RelayCollector();
        List<Tool> tools = apps.expand(
                delegatedTools(server.organizationId(), server.sources(), ServerSource::delegation, relays::add),
                relays::add);
        boolean asks = tools.stream()
                .map(Tool::source)
                .filter(source -> source.kind() == Source.Kind.TASK)
                .anyMatch(task -> ((Task) resources.findById(task.resourceId()))
                        .revision()
                        .definition()
                        .mayAsk());
        Tool answerTool = asks ? builtIns.answerQuestion() : null;
        ToolPackage served = server.asPackage(tools, relays.all(), answerTool);
        return new Served(served, new OwnAccessAnalyzer(resources, server.organizationId(), served, answerTool));
    }

    private Served ofTask(Task task) {
        ToolPackage served = ToolPackage.bare(
                task.name(), 0, task.operations().stream().map(task::tool).toList());
        return new Served(served, new OwnAccessAnalyzer(resources, task.organizationId(), served, null));
    }

    /** Each is named by its id. A task gets only those of a check's facts that it has an input for. */
    private ToolPackage ofJudges(Guardrail guardrail) {
        return ToolPackage.bare(
                guardrail.name(),
                JUDGE_WAIT_SECONDS,
                delegatedTools(
                        guardrail.organizationId(),
                        guardrail.delegations(),
                        judge -> judge,
                        (_, judge, owner) -> judge.servableBy(owner).stream()
                                .filter(operation -> !operation.supervised())
                                .map(operation -> new Tool(
                                        judge.id().toString(),
                                        judge.source(),
                                        new Operation(
                                                operation.name(),
                                                "",
                                                Json.object().put("type", "object"),
                                                false),
                                        judge.target(operation)))
                                .toList()));
    }

    private static ToolPackage ofMemory(MemoryResource source, List<Operation> upkeep) {
        return ToolPackage.bare(
                source.name(),
                0,
                Stream.concat(source.operations().stream(), upkeep.stream())
                        .map(source::tool)
                        .toList());
    }

    /** There is no server here on which to hold a call, so a view gets no tool that needs approval. */
    private static ToolPackage ofViews(Account account) {
        List<Tool> tools = account.operations().stream()
                .filter(operation -> account.isActive()
                        && (!operation.supervised() || AppViews.of(operation).isPresent()))
                .map(operation -> account.tool(
                        operation.supervised()
                                ? AppViews.moved(
                                        AppViews.visibleTo(operation, "model"),
                                        AppViews.of(operation).orElseThrow())
                                : operation))
                .toList();
        Map<String, String> views = tools.stream()
                .flatMap(tool -> AppViews.of(tool.operation()).stream())
                .distinct()
                .collect(Collectors.toMap(uri -> uri, uri -> uri));
        Relay relay = new Relay(
                new Source(Source.Kind.CONTENTS, account.id(), account.name()), null, McpContents.NONE, true, views);
        return new ToolPackage(account.name(), "", null, new ToolPackage.Waits(0, 0), false, tools, List.of(relay));
    }

    private static ToolPackage ofTrigger(TriggerIndex.Entry found) {
        TriggerSpec.Endpoint endpoint = found.trigger().spec().endpoint();
        Task task = found.task();
        return ToolPackage.bare(
                task.name(),
                endpoint == null ? 0 : endpoint.secondsToWait(),
                List.of(task.tool(task.operationFor(found.trigger()))));
    }

    private ToolPackage ofBindings(UUID organizationId, List<Binding> bindings, RunPackage run) {
        return ToolPackage.bare(
                "bindings",
                0,
                run.besides(
                        delegatedTools(organizationId, bindings, Binding::delegation, run::delegated),
                        builtIns.readFile()));
    }

    private interface ToolLister<T> {
        List<Tool> tools(T held, OperationProvider source, Optional<Member> delegator);
    }

    /** A delegation gives nothing once its source is gone. */
    private <T> List<Tool> delegatedTools(
            UUID organizationId, List<T> all, Function<T, Delegation> delegationOf, ToolLister<T> lister) {
        Map<UUID, OperationProvider> sources =
                resources.sources(organizationId, all.stream().map(delegationOf).toList());
        Map<UUID, Optional<Member>> delegators = new HashMap<>();
        List<Tool> tools = new ArrayList<>();
        for (T held : all) {
            Delegation delegation = delegationOf.apply(held);
            OperationProvider source = sources.get(delegation.resourceId());
            if (source != null) {
                tools.addAll(lister.tools(
                        held,
                        source,
                        delegators.computeIfAbsent(
                                delegation.delegatorId(), id -> members.find(new Caller(organizationId, id)))));
            }
        }
        return tools;
    }

    private <R extends Resource> R find(Class<R> type, PackageKey key) {
        return resources.byId(type, key.organizationId(), key.id()).orElseThrow(PackageResolver::gone);
    }

    private static QbashException gone() {
        return new QbashException(ErrorCode.NOT_FOUND, "This has just been deleted.");
    }
}
