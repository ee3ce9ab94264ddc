package qbash.registry.catalog.task;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.run.DataLogging;
import qbash.registry.catalog.resource.Draft;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Publishing;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.shared.api.ApiDescription;
import qbash.registry.shared.api.ValidationContext;

/** Saves and describes tasks. */
@Singleton
class TaskForm implements ResourceForm<Task> {
    private static final int MAX_RUNS_DELETED = 20_000;
    private static final int MAX_LINES_AND_STEPS_DELETED = 1_000_000;
    private static final List<String> UNVERSIONED = List.of("status", "triggers", "on_failure");

    record Summary(
            TaskDefinition.Kind kind,
            Task.Status status,
            int revision,
            boolean readOnly,
            DataLogging dataLogging,
            List<TaskInput> inputs) {}

    private final BindingResolver bindings;
    private final NetworkResolver network;
    private final TriggerResolver triggers;
    private final FailureRouteResolver failureRoutes;
    private final TriggerIndex index;
    private final TaskSettings settings;
    private final TaskRepository tasks;
    private final TaskRunStore runs;
    private final PublicationGate gate;

    TaskForm(
            BindingResolver bindings,
            NetworkResolver network,
            TriggerResolver triggers,
            FailureRouteResolver failureRoutes,
            TriggerIndex index,
            TaskSettings settings,
            TaskRepository tasks,
            TaskRunStore runs,
            PublicationGate gate) {
        this.bindings = bindings;
        this.network = network;
        this.triggers = triggers;
        this.failureRoutes = failureRoutes;
        this.index = index;
        this.settings = settings;
        this.tasks = tasks;
        this.runs = runs;
        this.gate = gate;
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
    public void define(Task task, Draft draft, Edit edit, ValidationContext validation) {
        TaskSpec spec = withDefaults(draft);
        TaskSpec.Uses uses = spec.uses();
        validation.rejectRepeats(
                "inputs",
                spec.inputs(),
                input -> input.fromSignature() ? "the parameter " + input.name() : input.name());
        validation.each("inputs", spec.inputs(), TaskInput::check);
        checkBody(spec, draft, validation);
        Optional<TaskRevision.Content> earlier = task.draft()
                .map(TaskRevision::content)
                .filter(drafted -> drafted.script().equals(spec.script()))
                .or(task::content);
        CodeResolver.Resolved code = spec.script() == null
                ? new CodeResolver.Resolved(ModelTaskValidator.inputsOf(spec), List.of(), null)
                : new CodeResolver(spec, spec.script(), earlier, edit, validation).resolve();
        Optional<TaskDefinition> before = earlier.map(TaskRevision.Content::definition);
        network.checkHosts(uses.hosts(), before, edit, validation.at("uses"));
        Optional<BindingResolver.Bound> model = bindings.resolveModel(task, spec.model(), edit, validation.at("model"));
        UUID modelId = model.map(bound -> bound.source().id()).orElse(null);
        List<BindingResolver.Bound> bound = Stream.concat(
                        bindings.resolve(task, uses, edit, validation.at("uses")).stream()
                                .filter(one -> !one.source().id().equals(modelId)),
                        model.stream())
                .toList();
        TaskDefinition definition = new TaskDefinition(
                code.inputs(),
                bound.stream().map(BindingResolver.Bound::binding).toList(),
                uses.hosts(),
                network.resolveEnv(spec.env(), uses.hosts(), before, edit, validation.at("env")),
                code.packages(),
                code.docstring(),
                spec.readOnly(),
                spec.options(),
                modelId,
                spec.prompt(),
                spec.agent());
        if (spec.agent() != null) {
            ModelTaskValidator.warnOfUnknownTools(
                    spec.agent(),
                    bound.stream().map(BindingResolver.Bound::source).toList(),
                    validation.at("agent"));
        }
        checkLimits(spec.options(), draft, validation);
        TaskRevision.Content content =
                new TaskRevision.Content(requireNonNullElse(spec.script(), ""), spec.tests(), definition);
        Optional<TaskRevision> published = task.content().map(_ -> task.revision());
        PublicationGate.Decision decision = gate.decide(task, content, spec.status(), edit, validation);
        boolean revised = decision == PublicationGate.Decision.PUBLISH
                ? publish(task, content, spec.status(), edit, validation)
                : task.saveDraft(edit.editor(), content, decision == PublicationGate.Decision.HOLD);
        if (revised && edit.isDryRun() && published.isPresent()) {
            edit.noteDiff(
                    task.id(),
                    RevisionDiff.between(
                            contentOf(task, published.get(), DelegatorNames.UNNAMED),
                            contentOf(task, task.latest(), DelegatorNames.UNNAMED)));
        }
        if (revised) {
            network.checkAuthor(definition, edit, validation.at("env"));
        }
        for (BindingResolver.Bound one : bound) {
            if (revised) {
                one.checkAuthor(edit);
            }
            one.warnIfStopped(edit, "bound_by");
            one.source()
                    .checkVariables(
                            spec.agent() == null
                                    ? null
                                    : spec.agent().variables().keySet(),
                            one.validation());
        }
        if (decision == PublicationGate.Decision.PUBLISH) {
            triggers.define(task, spec.triggers(), revised, edit, validation);
            task.onFailure = failureRoutes.resolve(spec.onFailure(), task.onFailure, edit, validation);
        } else {
            warnOfUnversionedKeys(task, spec, draft, validation);
        }
    }

    private static boolean publish(
            Task task, TaskRevision.Content content, Task.Status status, Edit edit, ValidationContext validation) {
        Optional<TaskRevision> other =
                task.draft().filter(drafted -> !drafted.content().equals(content));
        task.status = edit.publishing() == Publishing.DRAFT ? Task.Status.DRAFT : status;
        boolean revised = task.publish(edit.editor(), content);
        other.filter(_ -> revised)
                .ifPresent(replaced ->
                        validation.warn("this takes the place of the draft, which stays in the history as revision "
                                + replaced.number()));
        return revised;
    }

    private void warnOfUnversionedKeys(Task task, TaskSpec spec, Draft draft, ValidationContext validation) {
        ObjectNode present = describe(task, DelegatorNames.UNNAMED);
        ObjectNode wanted = Json.object(spec);
        UNVERSIONED.stream()
                .filter(key -> draft.touches(key) && !present.path(key).equals(wanted.path(key)))
                .forEach(key -> validation
                        .at(key)
                        .warn("is no part of a draft revision, so it stays as it is until you save it without one"));
    }

    /** A save goes on from the draft if it is one itself, or if it is its author's fix for tests that failed. */
    @Override
    public ObjectNode unpublishedChanges(Task task, ObjectNode given, Edit edit) {
        boolean fixes = task.hasHeldDraftOf(edit.editor())
                && Stream.of("script", "tests", "modules").anyMatch(given::has);
        return task.draft().isPresent() && (fixes || edit.publishing() == Publishing.DRAFT)
                ? changesTo(task, task.latest())
                : Json.object();
    }

    /** What turns the task into one of its revisions. A null removes a key that the revision lacks. */
    ObjectNode changesTo(Task task, TaskRevision revision) {
        ObjectNode changes = Json.object();
        Stream.of(task.revision(), task.latest())
                .forEach(present -> contentOf(task, present, DelegatorNames.UNNAMED)
                        .fieldNames()
                        .forEachRemaining(changes::putNull));
        return changes.setAll(contentOf(task, revision, DelegatorNames.UNNAMED));
    }

    /** The keys that a revision holds. */
    ObjectNode contentOf(Task task, TaskRevision revision, DelegatorNames delegators) {
        return describe(task, revision, delegators).without(UNVERSIONED);
    }

    private static void checkBody(TaskSpec spec, Draft draft, ValidationContext validation) {
        long bodies = Stream.of("script", "prompt", "agent")
                .filter(draft.values()::has)
                .count();
        if (bodies > 1) {
            validation.reject("a task has only one of 'script', 'prompt' and 'agent'");
        } else if (bodies == 0 && !draft.values().has("script_file")) {
            validation.reject(
                    "'script' is required, or in a manifest 'script_file', unless it is a 'prompt' or an 'agent'");
        } else if (spec.prompt() != null || spec.agent() != null) {
            ModelTaskValidator.check(spec, validation);
        }
        Map.of("script_file", "script", "tests_file", "tests", "module_files", "modules")
                .forEach((key, instead) -> {
                    if (draft.values().has(key)) {
                        validation
                                .at(key)
                                .reject("only `qbash apply` can read a file; send its text as '%s'".formatted(instead));
                    }
                });
    }

    private TaskSpec withDefaults(Draft draft) {
        ObjectNode defaults = ApiDescription.defaultsOf("task")
                .put("timeout_seconds", settings.defaultTimeout().toSeconds());
        return Json.convert(defaults.setAll(draft.values()), TaskSpec.class);
    }

    private void checkLimits(TaskOptions options, Draft draft, ValidationContext validation) {
        long limit = settings.maxTimeout().toSeconds();
        if (draft.touches("timeout_seconds") && options.timeoutSeconds() > limit) {
            validation.at("timeout_seconds").reject("the limit is %d seconds".formatted(limit));
        }
        long memoryLimit = settings.maxMemory().asLongValue() >> 20;
        if (draft.touches("memory_mb") && options.memoryMb() != null && options.memoryMb() > memoryLimit) {
            validation
                    .at("memory_mb")
                    .reject("the limit is %d; an operator can raise it with QBASH_TASKS_MAX_MEMORY"
                            .formatted(memoryLimit));
        }
    }

    @Override
    public ObjectNode describe(Task task, DelegatorNames delegators) {
        return describe(task, task.revision(), delegators);
    }

    /** The task as it would be with another of its revisions. */
    private ObjectNode describe(Task task, TaskRevision revision, DelegatorNames delegators) {
        TaskDefinition definition = revision.definition();
        Map<String, JsonNode> env = new LinkedHashMap<>();
        definition
                .env()
                .forEach((name, variable) -> env.put(name, variable.spec().write()));
        return Json.object(new TaskSpec(
                task.status,
                definition.readOnly(),
                definition.inputs(),
                bindings.describe(task.organizationId(), definition, delegators),
                definition.options(),
                env,
                definition.packages().isEmpty() ? null : Json.tree(definition.packages()),
                triggers.describe(task, delegators),
                failureRoutes.describe(task.organizationId(), task.onFailure, delegators),
                bindings.describeModel(task.organizationId(), definition, delegators),
                definition.prompt(),
                definition.agent(),
                definition.kind() == TaskDefinition.Kind.SCRIPT ? revision.script() : null,
                revision.tests()));
    }

    @Override
    public ObjectNode summarize(Task task) {
        TaskDefinition definition = task.revision().definition();
        return Json.object(new Summary(
                definition.kind(),
                task.status,
                task.revision().number(),
                definition.readOnly(),
                definition.options().dataLogging(),
                definition.inputs()));
    }

    @Override
    public ObjectNode inspect(Task task, MemberDirectory directory) {
        ObjectNode state = Json.object().set("trigger_states", Json.tree(triggers.inspect(task, directory)));
        task.draft()
                .ifPresent(draft -> state.put("draft_revision", draft.number())
                        .set("draft", changesTo(task, draft).setAll(contentOf(task, draft, directory::handle))));
        return state;
    }

    @Override
    public void prune(Task task, Edit edit, ValidationContext validation) {
        requireNoUnfinishedRuns(task, validation);
        index.replace(task, List.of());
    }

    @Override
    public void restore(Task task, Edit edit, ValidationContext validation) {
        index.restore(task, validation);
    }

    /** Its revisions, runs, conversations and keys go with it. */
    @Override
    public void release(Task task, Edit edit, ValidationContext validation) {
        requireNoUnfinishedRuns(task, validation);
        requireShortHistory(task);
        edit.credentials().delete(task.id());
    }

    /** No run may be left without an end for those who follow it. */
    private void requireNoUnfinishedRuns(Task task, ValidationContext validation) {
        tasks.lockAgainstNewRuns(task);
        long unfinished = runs.countUnfinished(task);
        if (unfinished > 0) {
            validation.reject(
                    ErrorCode.IN_USE,
                    "%s has unfinished runs (%d); stop them or let them end".formatted(task, unfinished));
        }
    }

    /** To delete them holds up the organization's other edits, revocations too. */
    private void requireShortHistory(Task task) {
        if (runs.hasMoreRunsThan(task, MAX_RUNS_DELETED)) {
            throw tooMany(task, MAX_RUNS_DELETED, "runs");
        }
        if (runs.hasMoreLinesAndStepsThan(task, MAX_LINES_AND_STEPS_DELETED)) {
            throw tooMany(task, MAX_LINES_AND_STEPS_DELETED, "log lines and steps");
        }
    }

    private static QbashException tooMany(Task task, int limit, String things) {
        return new QbashException(
                ErrorCode.IN_USE,
                "The task '%s' has over %d %s, which is too many to delete at once. Archive it, and delete it once they have expired."
                        .formatted(task.name(), limit, things));
    }
}
