package qbash.registry.task;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import qbash.common.text.Ids;
import qbash.common.text.StoredText;
import qbash.registry.account.Account;
import qbash.registry.folder.Folder;
import qbash.registry.organization.Member;
import qbash.registry.resource.Place;
import qbash.registry.resource.Resource;
import qbash.registry.resource.Resources;
import qbash.registry.resource.Saved;

/** Finds and saves tasks. */
@Singleton
public class Tasks {
    private final Resources resources;
    private final TaskSettings settings;

    Tasks(Resources resources, TaskSettings settings) {
        this.resources = resources;
        this.settings = settings;
    }

    public Optional<Task> byNameOrId(UUID organizationId, String reference) {
        return resources
                .byName(Task.class, organizationId, StoredText.clean(reference))
                .or(() -> Ids.parse(reference).flatMap(id -> resources.byId(Task.class, organizationId, id)));
    }

    public TaskRevision revision(UUID id) {
        return resources.getEntityManager().find(TaskRevision.class, id);
    }

    public Saved<Task> save(Member member, TaskSpec spec, Place place) {
        place.rejectRepeats("inputs", spec.inputs(), TaskInput::name);
        place.each("inputs", spec.inputs(), TaskInput::check);
        String script = script(spec, place);
        Consumer<Task> change = task -> task.change(
                member,
                spec,
                script,
                new TaskDefinition(
                        spec.inputs(),
                        bind(member, task, spec.uses(), place.at("uses")),
                        timeoutSeconds(spec, place),
                        spec.readOnly()));
        Optional<Task> existing = resources.byName(Task.class, member.organizationId(), spec.name());
        return resources.save(member, existing, () -> new Task(member, spec.name()), change, place);
    }

    private static String script(TaskSpec spec, Place place) {
        if (spec.scriptFile() != null) {
            place.at("script_file").reject("only `qbash apply` can read a file; send its text as 'script'");
        } else if (spec.script() == null) {
            place.reject("'script' or 'script_file' is required");
        }
        return requireNonNullElse(spec.script(), "");
    }

    private int timeoutSeconds(TaskSpec spec, Place place) {
        int seconds = requireNonNullElse(
                spec.timeoutSeconds(), (int) settings.defaultTimeout().toSeconds());
        if (seconds > settings.maxTimeout().toSeconds()) {
            place.at("timeout_seconds")
                    .reject("the limit is %d seconds"
                            .formatted(settings.maxTimeout().toSeconds()));
        }
        return seconds;
    }

    /** The author needs access to every binding. One that the task has already keeps the person who bound it. */
    private List<TaskDefinition.Binding> bind(Member author, Task task, TaskSpec.@Nullable Uses uses, Place place) {
        List<Resource> used = new ArrayList<>();
        if (uses != null) {
            place.each(
                    "folders",
                    uses.folders(),
                    (name, at) ->
                            resources.refer(Folder.class, author, name, at).ifPresent(used::add));
            place.each(
                    "accounts",
                    uses.accounts(),
                    (name, at) ->
                            resources.refer(Account.class, author, name, at).ifPresent(used::add));
        }
        return used.stream()
                .map(Resource::id)
                .map(id -> task.bindingOf(id).orElseGet(() -> new TaskDefinition.Binding(id, author.personId())))
                .toList();
    }
}
