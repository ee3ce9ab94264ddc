package qbash.registry.tools.builder;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.connector.ConnectorType;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.BuildMessages;
import qbash.contracts.run.BuildMessages.Conclusion;
import qbash.contracts.run.BuildMessages.Review;
import qbash.registry.catalog.account.Account;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.app.AppRepository;
import qbash.registry.catalog.resource.Delegation;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskDefinition;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.catalog.task.TaskSaver;
import qbash.registry.identity.edit.Change;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.tools.app.AppSaver;

/** A turn about an app, as its runner sees it. Nothing that the model writes is saved unless the turn ends with all of it ready. */
@Singleton
class AppTurns {
    private final MemberRepository members;
    private final ResourceRepository resources;
    private final Editor editor;
    private final TurnContext context;
    private final AppBuildWriter writer;
    private final AppSaver saver;
    private final AppRepository apps;

    AppTurns(
            MemberRepository members,
            ResourceRepository resources,
            Editor editor,
            TurnContext context,
            AppBuildWriter writer,
            AppSaver saver,
            AppRepository apps) {
        this.members = members;
        this.resources = resources;
        this.editor = editor;
        this.context = context;
        this.writer = writer;
        this.saver = saver;
        this.apps = apps;
    }

    @Transactional
    boolean covers(BuiltInCall call) {
        return context.session(call).app != null;
    }

    /** What the model is told after the person's request. */
    String describe(BuildSession session) {
        AppBuild build = session.appBuild();
        if (!build.approved()) {
            return session.name == null ? "" : "\n\n---\nThe app's name is " + session.name;
        }
        Member member = members.require(session.owner());
        App app = writer.appOf(build, member);
        ObjectNode keys = writer.contentOf(app).setAll(session.changes());
        JsonNode html = keys.remove("html");
        StringBuilder text = new StringBuilder("\n\n---\n");
        text.append(
                app == null
                        ? "The approved plan: %s\nThe person's choices: %s"
                                .formatted(Json.text(requireNonNull(build.plan())), Json.text(build.choices()))
                        : "The app exists. Change only what is asked.");
        database(build)
                .ifPresent(account -> text.append(
                        "\nKeep the data in the Postgres account '%s', which only tasks may use, and declare no collections."
                                .formatted(account)));
        text.append("\nIts keys now: ").append(Json.text(keys));
        if (html != null) {
            text.append("\n\nIts page:\n```html\n%s\n```".formatted(html.asText()));
        }
        Stream.ofNullable(app)
                .flatMap(present -> apps.findPageErrors(present.latest()).stream())
                .forEach(error -> text.append("\n\nIn a preview the page threw this, which you must mend: ")
                        .append(error));
        writer.tasksOf(app, member)
                .forEach(task -> text.append(
                        "\n\nIts task '%s' has the inputs %s, and this script and %s:\n```python\n%s\n```\n```python\n%s\n```"
                                .formatted(
                                        task.name(),
                                        Json.text(task.latest().definition().inputs()),
                                        task.suppliedTests().isPresent()
                                                ? "the person's tests, which you cannot change"
                                                : "tests",
                                        task.latest().script(),
                                        requireNonNullElse(task.latest().tests(), ""))));
        return text.toString();
    }

    @Transactional
    Review propose(BuiltInCall call, AppBuild.Plan plan) {
        BuildSession session = context.session(call);
        if (session.appBuild().approved()) {
            return Review.untested("The plan has been approved, and stays as it is.", List.of());
        }
        String name = requireNonNullElse(session.name, plan.name());
        Optional<String> taken = Stream.concat(
                        Stream.of(name)
                                .filter(wanted -> !resources.isFree(ResourceKind.APP, session.organizationId, wanted)),
                        plan.tasks().stream()
                                .map(AppBuild.PlannedTask::name)
                                .filter(wanted -> !resources.isFree(ResourceKind.TASK, session.organizationId, wanted)))
                .findFirst();
        session.app = session.appBuild()
                .planned(
                        taken.isPresent() ? null : new AppBuild.Plan(name, plan.summary(), plan.steps(), plan.tasks()));
        return Review.untested(
                taken.map("The name '%s' is taken. Choose another."::formatted).orElse(null), List.of());
    }

    Review writeApp(BuiltInCall call, ObjectNode keys) {
        return write(call, changes -> changes.setAll(keys));
    }

    Review writeTask(BuiltInCall call, ObjectNode keys) {
        String name = keys.path("name").asText().strip();
        return name.isEmpty()
                ? Review.untested("Give the task's 'name'.", List.of())
                : write(
                        call,
                        changes -> changes.withObjectProperty(AppBuildWriter.TASKS)
                                .withObjectProperty(name)
                                .setAll(TaskSaver.changesIn(keys)));
    }

    /** It makes a dry run of the save, and keeps only what passes. */
    private Review write(BuiltInCall call, Consumer<ObjectNode> change) {
        record DryRun(ObjectNode changes, Review review) {}
        AppBuild build = QuarkusTransaction.requiringNew()
                .call(() -> context.session(call).appBuild());
        if (!build.approved()) {
            return Review.untested(build.plan() == null ? "There is no plan yet." : null, List.of());
        }
        DryRun dryRun;
        try {
            dryRun = editor.edit(call.caller(), true, edit -> {
                ObjectNode changes = context.session(call).changes();
                change.accept(changes);
                AppBuildWriter.Written written = writer.write(build, changes, edit);
                return report -> new DryRun(changes, review(build, written, TurnContext.warnings(report)));
            });
        } catch (QbashException refusal) {
            return Review.untested(TurnContext.explain(refusal), List.of());
        }
        QuarkusTransaction.requiringNew().run(() -> context.session(call).keep(dryRun.changes()));
        return dryRun.review();
    }

    private Review review(AppBuild build, AppBuildWriter.Written written, List<String> warnings) {
        App app = written.app();
        if (app == null) {
            return Review.untested("The app has no page yet.", warnings);
        }
        List<TaskRevision> scripts = written.tasks().stream()
                .map(Task::latest)
                .filter(revision -> revision.definition().kind() == TaskDefinition.Kind.SCRIPT)
                .toList();
        Set<String> names = written.tasks().stream().map(Task::name).collect(Collectors.toSet());
        String problems = Stream.of(
                        saver.faultsOfPage(app).stream(),
                        app.delegations().stream()
                                .map(Delegation::resourceId)
                                .filter(id -> !written.earlierIds().contains(id))
                                .flatMap(id -> resources.byId(Account.class, app.organizationId(), id).stream())
                                .filter(account -> account.type() == ConnectorType.POSTGRES)
                                .map(
                                        "With %s the page would let every viewer send any statement. Use it from a task."
                                                ::formatted),
                        apps.findPageErrors(app.latest()).stream().map("In a preview the page threw: %s"::formatted),
                        Stream.ofNullable(build.plan())
                                .flatMap(plan -> plan.tasks().stream())
                                .map(AppBuild.PlannedTask::name)
                                .filter(name -> !names.contains(name))
                                .map("The plan's task '%s' is not written yet."::formatted),
                        written.tasks().stream()
                                .filter(task -> scripts.contains(task.latest())
                                        && task.latest().tests() == null)
                                .map(task -> "The task '%s' has no tests.".formatted(task.name())),
                        database(build)
                                .filter(account -> !keepsDataIn(account, app, written.tasks()))
                                .map(
                                        "The data must be in the account '%s': use it from a task, and declare no collections."
                                                ::formatted)
                                .stream())
                .flatMap(found -> found)
                .collect(Collectors.joining(" "));
        return problems.isEmpty()
                ? new Review(
                        null,
                        warnings,
                        scripts.stream()
                                .map(revision -> revision.program(RunMode.TEST, new JsonText("{}")))
                                .toList(),
                        false)
                : Review.untested(problems, warnings);
    }

    private static Optional<String> database(AppBuild build) {
        return Optional.ofNullable(build.choices().get(AppChoices.DATABASE))
                .filter(chosen -> !chosen.equals(AppChoices.BUILT_IN_STORE));
    }

    private boolean keepsDataIn(String account, App app, List<Task> tasks) {
        return app.latest().definition().collections().isEmpty()
                && resources
                        .byKey(ResourceKind.ACCOUNT, app.organizationId(), account)
                        .filter(database -> tasks.stream().anyMatch(task -> task.dependsOn(database)))
                        .isPresent();
    }

    /** Saves the app of a turn whose work is ready. */
    Function<EditReport, BuildMessages.Ended> save(BuildSession session, Conclusion conclusion, Edit edit) {
        AppBuild build = session.appBuild();
        if (!writer.versionsOf(build, edit.editor()).equals(build.versions())) {
            throw new QbashException(
                    ErrorCode.STALE_VERSION,
                    "Someone changed the app or one of its tasks while the builder was at work.");
        }
        App app = requireNonNull(writer.write(build, session.changes(), edit).app());
        return report -> {
            boolean changed = report.changes().stream().anyMatch(change -> change.action() != Change.Action.UNCHANGED);
            session.app = AppBuild.of(app.id());
            session.keep(Json.object());
            return session.end(new TurnOutcome(
                            changed ? TurnOutcome.Status.SUCCESS : TurnOutcome.Status.UNCHANGED,
                            conclusion.message(),
                            null,
                            app.latest().number(),
                            conclusion.tests(),
                            TurnContext.warnings(report)))
                    .forRunner();
        };
    }
}
