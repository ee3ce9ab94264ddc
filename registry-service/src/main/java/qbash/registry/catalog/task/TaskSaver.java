package qbash.registry.catalog.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.definition.DefinitionService;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.Edit;

/** Saves a task from the arguments of a tool. */
@Singleton
public class TaskSaver {
    private static final List<String> BODIES = List.of("script", "prompt", "agent");

    private static final List<String> SCRIPTS_OWN =
            List.of("tests", "entrypoint", "modules", "env", "packages", "memory_mb");

    private final DefinitionService definitions;
    private final CatalogService catalog;
    private final TaskForm form;

    TaskSaver(DefinitionService definitions, CatalogService catalog, TaskForm form) {
        this.definitions = definitions;
        this.catalog = catalog;
        this.form = form;
    }

    /** A tool's arguments cannot be null, so to give one kind of body takes the others away. An empty text counts as left out. */
    public static ObjectNode changesIn(JsonNode arguments) {
        ObjectNode changes = arguments.deepCopy();
        changes.removeIf(value -> value.isTextual() && value.asText().isBlank());
        if (BODIES.stream().anyMatch(changes::has)) {
            Stream.concat(BODIES.stream(), changes.has("script") ? Stream.<String>empty() : SCRIPTS_OWN.stream())
                    .filter(key -> !changes.has(key))
                    .forEach(changes::putNull);
        }
        return changes;
    }

    /** The keys of its draft revision, if it has one. A null stands for a key that the draft removes. */
    public ObjectNode draftOf(Task task) {
        return task.draft().map(draft -> form.changesTo(task, draft)).orElseGet(Json::object);
    }

    public String diffOfDraft(Task task) {
        return RevisionDiff.between(
                form.contentOf(task, task.revision(), ResourceForm.DelegatorNames.UNNAMED),
                form.contentOf(task, task.latest(), ResourceForm.DelegatorNames.UNNAMED));
    }

    public void discardDraft(Task task, Edit edit) {
        edit.touch(task);
        task.discardDraft();
    }

    /** With no task, it makes one. The editor may edit the task. */
    public Task save(@Nullable Task task, ObjectNode changes, Edit edit) {
        if (task != null) {
            catalog.patch(task, changes, edit);
            return task;
        }
        ObjectNode whole = ResourceKind.TASK.requireValid(changes.deepCopy().removeNulls());
        return (Task) definitions.create(ResourceKind.TASK, Draft.whole(whole), edit, edit.root());
    }
}
