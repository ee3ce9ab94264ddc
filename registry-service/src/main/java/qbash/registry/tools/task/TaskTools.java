package qbash.registry.tools.task;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Tool;
import qbash.contracts.run.RunStatus;
import qbash.contracts.search.ToolIndex;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.definition.ResourceViews;
import qbash.registry.catalog.resource.DependencyService;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.server.Server;
import qbash.registry.catalog.task.PublicationService;
import qbash.registry.catalog.task.RevisionService;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskDefinition;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.catalog.task.TaskSaver;
import qbash.registry.catalog.task.Trigger;
import qbash.registry.execution.run.RunHistory;
import qbash.registry.identity.edit.Change;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.edit.Publishing;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.ApiDescription;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;
import qbash.registry.tools.dispatch.TruncatedList;
import qbash.registry.tools.dispatch.WordFilter;
import qbash.registry.tools.run.TaskAndRunFinder;

/** Finding, reading and saving tasks. */
@Singleton
class TaskTools implements ToolHandlerGroup {
    private static final int SUMMARY_BYTES = 500;

    record Search(Optional<String> query) {}

    record Read(String taskId) {}

    record Publish(String taskId, boolean skipTests, boolean rollback) {}

    record Published(UUID taskId, int revision, JsonNode warnings) {}

    record Entry(
            UUID taskId,
            String name,
            String description,
            TaskDefinition.Kind kind,
            Task.Status status,
            boolean canEdit,
            @Nullable LatestRun latestRun) {}

    record LatestRun(UUID executionId, RunStatus status, Instant createdAt) {}

    record Serving(String name, String slug, List<String> tools) {}

    record Saved(
            UUID taskId,
            String name,
            Task.Status status,
            int revision,
            @Nullable Integer draftRevision,
            Change.Action action,
            List<Violation> warnings,
            JsonNode triggers,
            String next) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final TaskAndRunFinder finder;
    private final RunHistory history;
    private final ResourceViews views;
    private final Editor editor;
    private final TaskSaver saver;
    private final DependencyService dependencies;
    private final PublicationService publications;
    private final RevisionService revisions;

    TaskTools(
            MemberRepository members,
            ResourceRepository resources,
            TaskAndRunFinder finder,
            RunHistory history,
            ResourceViews views,
            Editor editor,
            TaskSaver saver,
            DependencyService dependencies,
            PublicationService publications,
            RevisionService revisions) {
        this.members = members;
        this.resources = resources;
        this.finder = finder;
        this.history = history;
        this.views = views;
        this.editor = editor;
        this.saver = saver;
        this.dependencies = dependencies;
        this.publications = publications;
        this.revisions = revisions;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of("list_tasks", Search.class, this::search),
                BuiltInTool.of("search_tasks", Search.class, this::search),
                BuiltInTool.of("read_task", Read.class, this::read),
                BuiltInTool.of("save_task", ObjectNode.class, this::save).shownAt("/tasks/{task_id}"),
                BuiltInTool.of("publish_task", Publish.class, this::publish).shownAt("/tasks/{task_id}"));
    }

    /** A draft is listed for its editors, who can try it. */
    @Transactional
    TruncatedList<Entry> search(BuiltInCall call, Search arguments) {
        Member member = members.require(call.caller());
        Map<UUID, Task> tasks = new LinkedHashMap<>();
        resources
                .usable(ResourceKind.TASK, member, "")
                .map(Task.class::cast)
                .filter(task ->
                        task.isActive() || (task.status() == Task.Status.DRAFT && task.allows(member, Permission.EDIT)))
                .forEach(task -> tasks.put(task.id(), task));
        Stream<Task> found = arguments.query().isEmpty()
                ? tasks.values().stream()
                : Stream.concat(
                                tasks.values().stream()
                                        .filter(task ->
                                                WordFilter.matches(arguments.query(), task.name(), task.description())),
                                ranked(tasks, arguments.query().get()))
                        .distinct();
        return TruncatedList.of(
                found,
                task -> new Entry(
                        task.id(),
                        task.name(),
                        StoredText.clean(task.description(), SUMMARY_BYTES),
                        task.revision().definition().kind(),
                        task.status(),
                        task.allows(member, Permission.EDIT),
                        latestRun(member, task)),
                "Find others with search_tasks.");
    }

    private static Stream<Task> ranked(Map<UUID, Task> tasks, String query) {
        List<Tool> tools = tasks.values().stream()
                .map(task -> task.tool(new Operation(task.name(), task.description(), Json.object(), false)))
                .toList();
        return new ToolIndex(tools)
                .search(query).stream()
                        .map(tool -> requireNonNull(tasks.get(tool.source().resourceId())));
    }

    private @Nullable LatestRun latestRun(Member member, Task task) {
        return history.recent(member, task, List.of(), 1).stream()
                .map(run -> new LatestRun(run.executionId(), run.status(), run.createdAt()))
                .findFirst()
                .orElse(null);
    }

    @Transactional
    JsonNode read(BuiltInCall call, Read arguments) {
        MemberDirectory directory = members.directory(call.caller());
        Member member = directory.reader();
        Task task = finder.task(call, arguments.taskId(), Permission.USE);
        ObjectNode view = Json.object().put("task_id", task.id().toString());
        view.setAll(views.detail(task, directory).<ObjectNode>without(List.of("id", "operations", "used_by")));
        view.put("has_tests", task.revision().tests() != null);
        if (view.has("draft")) {
            view.put(
                    "draft_diff",
                    revisions
                            .diff(
                                    call.caller(),
                                    task.id().toString(),
                                    task.revision().number(),
                                    task.latest().number())
                            .diff());
        }
        if (!task.allows(member, Permission.EDIT)) {
            view.set(
                    "triggers",
                    Json.tree(task.triggers().stream().map(TaskTools::outline).toList()));
        }
        view.putPOJO("latest_run", latestRun(member, task));
        return view.set("servers", Json.tree(servers(task, directory)));
    }

    /** A trigger's inputs and its address are for editors. */
    private static JsonNode outline(Trigger trigger) {
        return Json.object(trigger.spec())
                .retain("schedule", "time_zone", "paused")
                .put("name", trigger.name())
                .put("type", trigger.type().toString());
    }

    private List<Serving> servers(Task task, MemberDirectory directory) {
        return dependencies.dependentsOf(task).stream()
                .filter(user -> user instanceof Server && user.allows(directory.reader(), Permission.USE))
                .map(server -> new Serving(
                        server.name(),
                        server.key(),
                        ((Server) server)
                                .sources().stream()
                                        .filter(held -> held.resourceId().equals(task.id()))
                                        .flatMap(held ->
                                                held.tools(task, directory.activeMember(held.addedBy())).stream())
                                        .map(Tool::name)
                                        .toList()))
                .toList();
    }

    /** Its arguments are the keys of a task's definition, with {@code task_id}, {@code draft} and {@code clear}. */
    private Saved save(BuiltInCall call, ObjectNode arguments) {
        ObjectNode changes = TaskSaver.changesIn(arguments);
        Optional<String> reference =
                Optional.ofNullable(changes.remove("task_id")).map(JsonNode::asText);
        boolean asDraft = changes.path("draft").asBoolean();
        changes.path("clear")
                .deepCopy()
                .forEach(key -> changes.putIfAbsent(requireClearable(key.asText()), changes.nullNode()));
        changes.remove(List.of("draft", "clear"));
        return editor.edit(call.caller(), false, edit -> {
            edit.publish(Publishing.of(asDraft, false));
            Task task = saver.save(
                    target(call, reference, changes.path("name").asText(), edit).orElse(null), changes, edit);
            return report -> new Saved(
                    task.id(),
                    task.name(),
                    task.status(),
                    task.revision().number(),
                    task.draft().map(TaskRevision::number).orElse(null),
                    report.changes().stream()
                            .filter(change -> change.id().equals(task.id()))
                            .findFirst()
                            .orElseThrow()
                            .action(),
                    report.warnings(),
                    views.detail(task, edit.directory()).path("trigger_states"),
                    (task.latest().tests() == null
                                    ? "Try it with preview_task."
                                    : "Check it with run_tests, then try it with preview_task.")
                            + (asDraft ? " Callers get it once you call publish_task." : ""));
        });
    }

    private static String requireClearable(String key) {
        if (!ApiDescription.hasKey("task", key) || key.matches("name|owner|access|shares|project")) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "'%s' is no key that save_task can clear.".formatted(StoredText.clean(key, 100)));
        }
        return key;
    }

    private Published publish(BuiltInCall call, Publish arguments) {
        ObjectNode task = arguments.rollback()
                ? publications.rollBack(call.caller(), arguments.taskId())
                : publications.publish(call.caller(), arguments.taskId(), null, arguments.skipTests());
        return new Published(
                UUID.fromString(task.path("id").asText()), task.path("revision").asInt(), task.path("warnings"));
    }

    /** A name alone never changes someone else's task. */
    private Optional<Task> target(BuiltInCall call, Optional<String> reference, String name, Edit edit) {
        return reference.isPresent()
                ? Optional.of(finder.task(call, reference.get(), Permission.EDIT))
                : resources
                        .byKey(ResourceKind.TASK, call.caller().organizationId(), name)
                        .filter(named -> named.ownerId().equals(edit.editor().personId()))
                        .map(Task.class::cast);
    }
}
