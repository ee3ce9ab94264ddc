package qbash.registry.tools.builder;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Tokens;
import qbash.contracts.json.Json;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.app.AppForm;
import qbash.registry.catalog.definition.DefinitionService;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskSaver;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Publishing;
import qbash.registry.identity.organization.Member;
import qbash.registry.tools.app.AppSaver;

/** Saves what the model has written for an app: its keys, and under {@code tasks} those of each task by its name. */
@Singleton
class AppBuildWriter {
    static final String TASKS = "tasks";

    /** There is no app while no page has been written. {@code earlierIds} are the sources that its page had before. */
    record Written(@Nullable App app, List<Task> tasks, List<UUID> earlierIds) {}

    private final ResourceRepository resources;
    private final DefinitionService definitions;
    private final TaskSaver taskSaver;
    private final AppSaver appSaver;
    private final AppForm form;

    AppBuildWriter(
            ResourceRepository resources,
            DefinitionService definitions,
            TaskSaver taskSaver,
            AppSaver appSaver,
            AppForm form) {
        this.resources = resources;
        this.definitions = definitions;
        this.taskSaver = taskSaver;
        this.appSaver = appSaver;
        this.form = form;
    }

    @Nullable
    App appOf(AppBuild build, Member member) {
        return build.appId() == null
                ? null
                : (App) resources.require(
                        ResourceKind.APP, member, build.appId().toString(), Permission.EDIT);
    }

    /** The only ones that exist and that the builder may change. */
    List<Task> tasksOf(@Nullable App app, Member member) {
        return Stream.ofNullable(app)
                .flatMap(present -> present.latest().definition().bindings().stream())
                .flatMap(binding -> resources.byId(Task.class, member.organizationId(), binding.resourceId()).stream())
                .filter(task -> task.allows(member, Permission.EDIT))
                .toList();
    }

    Map<UUID, Long> versionsOf(AppBuild build, Member member) {
        App app = appOf(build, member);
        return Stream.concat(Stream.ofNullable(app), tasksOf(app, member).stream())
                .collect(Collectors.toMap(Resource::id, Resource::version));
    }

    ObjectNode contentOf(@Nullable App app) {
        return app == null ? Json.object() : form.contentOf(app, app.latest(), ResourceForm.DelegatorNames.UNNAMED);
    }

    /** The app is saved as a draft, and so is each task that is in use. */
    Written write(AppBuild build, ObjectNode changes, Edit edit) {
        App before = appOf(build, edit.editor());
        List<Task> own = tasksOf(before, edit.editor());
        List<Task> tasks = changes.path(TASKS)
                .propertyStream()
                .map(entry -> writeTask(
                        own.stream()
                                .filter(task -> task.name().equals(entry.getKey()))
                                .findFirst()
                                .orElse(null),
                        entry.getValue().deepCopy(),
                        build,
                        edit))
                .toList();
        ObjectNode keys = contentOf(before).setAll(changes.deepCopy().<ObjectNode>without(TASKS));
        if (!keys.has("html")) {
            return new Written(null, tasks, List.of());
        }
        ArrayNode used = keys.withObjectProperty("uses").withArrayProperty(TASKS);
        Set<String> listed = used.valueStream()
                .map(use -> use.path("name").asText(use.asText()))
                .collect(Collectors.toSet());
        tasks.stream().map(Task::name).filter(name -> !listed.contains(name)).forEach(used::add);
        if (build.plan() != null) {
            keys.put("name", build.plan().name())
                    .put("design", build.choices().get(AppChoices.DESIGN))
                    .putIfAbsent("description", Json.tree(build.plan().summary()));
            tasks.stream()
                    .filter(task -> isPublished(task.name(), AppChoices.AS_TOOL, build))
                    .forEach(task -> keys.withArrayProperty("tools").add(task.name()));
        }
        keys.withArrayProperty("tools")
                .removeIf(name -> used.valueStream()
                        .noneMatch(use -> use.path("name").asText(use.asText()).equals(name.asText())));
        List<UUID> earlierIds = before == null
                ? List.of()
                : before.delegations().stream().map(Delegation::resourceId).toList();
        int numberBefore = before == null ? 0 : before.latest().number();
        App app = appSaver.saveDraft(before, keys, edit);
        app.goWithDraftsOf(tasks, numberBefore, edit.editor());
        return new Written(app, tasks, earlierIds);
    }

    /** Tests that a person has written stay as they are. */
    private Task writeTask(@Nullable Task task, ObjectNode keys, AppBuild build, Edit edit) {
        Optional<String> supplied = Optional.ofNullable(task).flatMap(Task::suppliedTests);
        supplied.ifPresent(tests -> keys.put("tests", tests));
        keys.remove(List.of("triggers", "status"));
        if (isPublished(keys.path("name").asText(), AppChoices.AS_ENDPOINT, build)) {
            keys.putArray("triggers")
                    .addObject()
                    .set("endpoint", endpointFor(keys.path("name").asText(), edit));
        }
        edit.publish(Publishing.of(task != null, true));
        Task saved = taskSaver.save(task, keys, edit);
        saved.noteTests(supplied.isEmpty());
        return saved;
    }

    private static boolean isPublished(String task, String how, AppBuild build) {
        return how.equals(build.choices().get(AppChoices.keyOf(task)));
    }

    /** Its key is a new secret that nobody knows, so it is closed until its owner gives that a value. */
    private ObjectNode endpointFor(String task, Edit edit) {
        String slug = "%.40s-%.8s".formatted(AppForm.slugFor(task), UUID.randomUUID());
        String secret = "KEY_" + slug.toUpperCase(Locale.ROOT).replace('-', '_');
        definitions.create(
                ResourceKind.SECRET,
                Draft.whole(Json.object().put("name", secret).put("value", Tokens.generate(""))),
                edit,
                edit.root());
        edit.root()
                .warn("to call the task '%s' at /endpoints/%s, first choose its key with `qbash secret set %s`"
                        .formatted(task, slug, secret));
        return Json.object().put("slug", slug).put("access_key", "$secret." + secret);
    }
}
