package qbash.registry.task;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;
import org.hibernate.Session;
import qbash.common.error.ErrorCode;
import qbash.common.json.Json;
import qbash.registry.organization.Member;
import qbash.registry.resource.Draft;
import qbash.registry.resource.Edit;
import qbash.registry.resource.Form;
import qbash.registry.resource.Place;
import qbash.registry.resource.ResourceKind;

/** Tasks and their revisions. */
@Singleton
public class Tasks implements Form<Task> {
    record Summary(Task.Status status, boolean readOnly, List<TaskInput> inputs) {}

    private final Session session;
    private final Bindings bindings;
    private final TaskSettings settings;

    Tasks(Session session, Bindings bindings, TaskSettings settings) {
        this.session = session;
        this.bindings = bindings;
        this.settings = settings;
    }

    public TaskRevision revision(UUID id) {
        return session.find(TaskRevision.class, id);
    }

    @Override
    public ResourceKind kind() {
        return ResourceKind.TASK;
    }

    @Override
    public Task create(Member owner) {
        return new Task(owner);
    }

    @Override
    public void define(Task task, Draft draft, Edit edit, Place place) {
        TaskSpec spec = draft.as(TaskSpec.class);
        place.rejectRepeats("inputs", spec.inputs(), TaskInput::name);
        place.each("inputs", spec.inputs(), TaskInput::check);
        List<Bindings.Bound> bound = bindings.resolve(task, spec.uses(), edit, place.at("uses"));
        TaskDefinition definition = new TaskDefinition(
                spec.inputs(),
                bound.stream().map(Bindings.Bound::binding).toList(),
                timeoutSeconds(spec, draft, place),
                spec.readOnly());
        task.status = requireNonNullElse(spec.status(), Task.Status.ACTIVE);
        if (task.revise(edit.editor(), script(spec, place), definition)) {
            Bindings.checkAuthor(bound, edit);
        }
        Bindings.warnOfStopped(bound, edit);
    }

    private static String script(TaskSpec spec, Place place) {
        if (spec.scriptFile() != null) {
            place.at("script_file").reject("only `qbash apply` can read a file; send its text as 'script'");
        } else if (spec.script() == null) {
            place.reject("'script' is required, or in a manifest 'script_file'");
        }
        return requireNonNullElse(spec.script(), "");
    }

    private int timeoutSeconds(TaskSpec spec, Draft draft, Place place) {
        int seconds = requireNonNullElse(
                spec.timeoutSeconds(), (int) settings.defaultTimeout().toSeconds());
        if (draft.touches("timeout_seconds") && seconds > settings.maxTimeout().toSeconds()) {
            place.at("timeout_seconds")
                    .reject("the limit is %d seconds"
                            .formatted(settings.maxTimeout().toSeconds()));
        }
        return seconds;
    }

    @Override
    public ObjectNode describe(Task task, Lenders lenders) {
        TaskDefinition definition = task.revision().definition();
        return Json.object(new TaskSpec(
                task.status,
                definition.readOnly(),
                definition.inputs(),
                bindings.describe(task, lenders),
                definition.timeoutSeconds(),
                task.revision().script(),
                null));
    }

    @Override
    public ObjectNode summarize(Task task) {
        TaskDefinition definition = task.revision().definition();
        return Json.object(new Summary(task.status, definition.readOnly(), definition.inputs()));
    }

    /** Its revisions and runs go with it, so none may be left without an end for those who follow it. */
    @Override
    public void release(Task task, Edit edit, Place place) {
        long unfinished = session.createNativeQuery("""
                        select count(*) from run, (select from resource where id = :task for update) held
                        where task_id = :task and finished_at is null
                        """, Long.class)
                .setParameter("task", task.id())
                .getSingleResult();
        if (unfinished > 0) {
            place.reject(
                    ErrorCode.IN_USE,
                    "%s has unfinished runs (%d); stop them or let them end".formatted(task, unfinished));
        }
    }
}
