package qbash.registry.execution.packages;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Consent;
import qbash.contracts.packages.Relay;
import qbash.contracts.packages.ToolPackage;
import qbash.registry.catalog.resource.OperationSource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Binding;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskDefinition;
import qbash.registry.catalog.task.TaskRevision;

/** What the tools of one package do with their caller's own access or identity, and so need the caller's consent for. */
final class OwnAccessAnalyzer {
    private static final Map<String, String> BUILT_IN_SUBJECTS = Map.of(
            "tasks", "tasks and their runs",
            "connectors", "connector accounts",
            "memories", "memory folders",
            "files", "files");

    private record Need(String description, List<String> permissions) {}

    private record Bound(Source source, boolean writes) {}

    private final ResourceRepository resources;
    private final UUID organizationId;
    /** The tasks that are served in their drafts. */
    private final Set<UUID> draftedIds;

    private final Map<UUID, List<Bound>> boundByTask = new HashMap<>();
    private final Map<String, List<Need>> needsByName = new LinkedHashMap<>();

    /** @param answerTool given if one of its tasks may ask a question, which whoever called that task must be able to answer */
    OwnAccessAnalyzer(
            ResourceRepository resources, UUID organizationId, ToolPackage served, @Nullable Tool answerTool) {
        this.resources = resources;
        this.organizationId = organizationId;
        this.draftedIds = served.tools().stream()
                .filter(tool -> tool.target() instanceof Target.Task task && task.revision() != null)
                .map(tool -> tool.source().resourceId())
                .collect(Collectors.toSet());
        served.tools().stream()
                .filter(tool -> !tool.source().equals(Source.EXECUTIONS) && !isSame(tool, answerTool))
                .forEach(tool -> needsByName.put(tool.name(), of(tool)));
        served.relays().forEach(relay -> needsByName.put(relay.label(), of(relay)));
        needsByName.values().removeIf(List::isEmpty);
    }

    Map<String, List<String>> permissionsByName() {
        return needsByName.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        entry -> entry.getValue().stream()
                                .flatMap(need -> need.permissions().stream())
                                .toList()));
    }

    Consent consent() {
        Map<String, List<String>> namesByDescription = new LinkedHashMap<>();
        Set<String> permissions = new HashSet<>();
        needsByName.forEach((name, needs) -> needs.forEach(need -> {
            namesByDescription
                    .computeIfAbsent(need.description(), _ -> new ArrayList<>())
                    .add(name);
            permissions.addAll(need.permissions());
        }));
        return new Consent(
                namesByDescription.entrySet().stream()
                        .map(entry -> new Consent.Use(entry.getKey(), entry.getValue()))
                        .toList(),
                permissions);
    }

    private static boolean isSame(Tool tool, @Nullable Tool other) {
        return other != null
                && tool.source().equals(other.source())
                && tool.operation().name().equals(other.name());
    }

    private List<Need> of(Tool tool) {
        Source source = tool.source();
        Operation operation = tool.operation();
        return switch (source.kind()) {
            case GENERAL ->
                List.of(new Need(
                        "%s your %s, private ones included"
                                .formatted(
                                        operation.writes() ? "Change" : "Read", BUILT_IN_SUBJECTS.get(source.name())),
                        List.of("general/" + source.name() + "/" + operation.name())));
            case TASK -> ofTask(source);
            default -> ofAccount(source, operation.writes(), List.of(operation.name()));
        };
    }

    private static List<Need> of(Relay relay) {
        List<String> methods = new ArrayList<>();
        if (relay.anyResource()) {
            methods.add("resources/read");
        }
        if (!relay.contents().prompts().isEmpty()) {
            methods.add("prompts/get");
        }
        return ofAccount(relay.source(), false, methods);
    }

    private static List<Need> ofAccount(Source account, boolean writes, List<String> operations) {
        if (account.acts() == Source.Acts.AS_ITSELF) {
            return List.of();
        }
        List<String> acting = Consent.toActAt(account, writes);
        Stream<String> each = operations.stream().map(operation -> acting.getFirst() + "/" + operation);
        return List.of(new Need(
                (writes ? "Change " : "Read ") + dataAt(account),
                Stream.concat(acting.stream(), each).toList()));
    }

    private static String dataAt(Source account) {
        return "data at '%s' %s"
                .formatted(
                        account.name(),
                        account.acts() == Source.Acts.AS_CALLER
                                ? "with your own credential"
                                : "as you, by telling it who you are");
    }

    private List<Need> ofTask(Source task) {
        UUID id = task.resourceId();
        Stream<Need> passed = definitions(id)
                .flatMap(definition -> definition.inputs().stream())
                .flatMap(input -> input.lends().stream())
                .distinct()
                .map(kind -> new Need(
                        "Lend any %s of yours to the task '%s'"
                                .formatted(
                                        kind == ResourceKind.FOLDER ? "memory folder" : "connector account",
                                        task.name()),
                        Consent.forTask(id, List.of("input/" + kind))));
        Stream<Need> bound = reachedBy(id).stream()
                .filter(one -> one.source().acts() != Source.Acts.AS_ITSELF)
                .map(one -> new Need(
                        "Let the task '%s' %s %s"
                                .formatted(
                                        task.name(), one.writes() ? "read and change" : "read", dataAt(one.source())),
                        Consent.forTask(id, Consent.toActAt(one.source(), one.writes()))));
        return Stream.concat(passed, bound).distinct().toList();
    }

    /** The tasks that it starts run for the same caller, so their bindings count too. */
    private List<Bound> reachedBy(UUID taskId) {
        List<Bound> reached = new ArrayList<>();
        Set<UUID> seen = new HashSet<>(Set.of(taskId));
        Deque<UUID> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            for (Bound one : boundByTask.computeIfAbsent(waiting.pop(), this::boundBy)) {
                if (one.source().kind() != Source.Kind.TASK) {
                    reached.add(one);
                } else if (seen.add(one.source().resourceId())) {
                    waiting.add(one.source().resourceId());
                }
            }
        }
        return reached;
    }

    private List<Bound> boundBy(UUID taskId) {
        return definitions(taskId)
                .flatMap(definition -> definition.bindings().stream())
                .flatMap(binding -> resources
                        .byId(OperationSource.class, organizationId, binding.resourceId())
                        .map(source -> bound(binding, source))
                        .stream())
                .toList();
    }

    private static Bound bound(Binding binding, OperationSource source) {
        return new Bound(
                source.source().asCallerIf(binding.eachCaller()),
                binding.select(source.operations()).stream().anyMatch(Operation::writes));
    }

    private Stream<TaskDefinition> definitions(UUID taskId) {
        return resources.byId(Task.class, organizationId, taskId).stream()
                .flatMap(task -> draftedIds.contains(taskId)
                        ? Stream.of(task.revision(), task.latest())
                        : Stream.of(task.revision()))
                .map(TaskRevision::definition);
    }
}
