package qbash.registry.tools.builder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.BuildMessages;
import qbash.contracts.run.BuildMessages.Review;
import qbash.contracts.run.BuildMessages.Turn;
import qbash.registry.catalog.definition.ResourceViews;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskDefinition;
import qbash.registry.catalog.task.TaskRevision;
import qbash.registry.catalog.task.TaskSaver;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** The builder as its runner sees it. Nothing that the model writes is saved until the turn ends. */
@Singleton
class TurnTools implements ToolHandlerGroup {
    private static final String TESTS_KEPT =
            "The tests are the person's, so they stay as they are. Make the script pass them.";

    private final MemberRepository members;
    private final Editor editor;
    private final ResourceViews views;
    private final TaskSaver saver;
    private final BuilderSettings settings;
    private final TurnContext context;
    private final AppTurns appTurns;

    TurnTools(
            MemberRepository members,
            Editor editor,
            ResourceViews views,
            TaskSaver saver,
            BuilderSettings settings,
            TurnContext context,
            AppTurns appTurns) {
        this.members = members;
        this.editor = editor;
        this.views = views;
        this.saver = saver;
        this.settings = settings;
        this.context = context;
        this.appTurns = appTurns;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of(BuildMessages.BEGIN, BuiltInTool.None.class, (call, _) -> begin(call)),
                BuiltInTool.of(BuildMessages.SAVE_PROGRESS, ObjectNode.class, this::saveProgress),
                BuiltInTool.of(
                        BuildMessages.WRITE_TASK,
                        ObjectNode.class,
                        (call, keys) -> appTurns.covers(call) ? appTurns.writeTask(call, keys) : write(call, keys)),
                BuiltInTool.of(BuildMessages.WRITE_APP, ObjectNode.class, appTurns::writeApp),
                BuiltInTool.of(BuildMessages.WRITE_PLAN, AppBuild.Plan.class, appTurns::propose),
                BuiltInTool.of(
                        BuildMessages.REVIEW,
                        ObjectNode.class,
                        (call, none) -> appTurns.covers(call) ? appTurns.writeApp(call, none) : write(call, none)));
    }

    @Transactional
    Turn begin(BuiltInCall call) {
        BuildSession session = context.session(call);
        List<Chat.Message> messages = new ArrayList<>(session.history);
        if (session.outcome == null) {
            messages.add(Chat.Message.of(
                    Chat.Role.USER,
                    messages.removeLast().content()
                            + (session.app == null ? describeTask(session) : appTurns.describe(session))));
        }
        return new Turn(
                session.app == null
                        ? BuildMessages.Subject.TASK
                        : session.app.approved() ? BuildMessages.Subject.APP : BuildMessages.Subject.PLAN,
                messages,
                session.progress == null ? null : new JsonText(session.progress),
                settings.maxSteps(),
                settings.maxTokens(),
                session.outcome == null ? null : session.outcome.forRunner());
    }

    private String describeTask(BuildSession session) {
        MemberDirectory directory = members.directory(session.owner());
        Task task = context.task(session, directory.reader());
        ObjectNode draft = task == null
                ? Json.object()
                : views.definition(task, directory, ResourceForm.DelegatorNames.UNNAMED)
                        .<ObjectNode>setAll(saver.draftOf(task))
                        .removeNulls();
        return TaskPromptWriter.of(
                draft.setAll(TurnContext.changes(session, task, Json.object())),
                task != null,
                TurnContext.suppliedTests(session, task).isPresent());
    }

    @Transactional
    BuiltInTool.None saveProgress(BuiltInCall call, ObjectNode progress) {
        context.session(call).progress = Json.text(progress);
        return new BuiltInTool.None();
    }

    /** It makes a dry run of the save, so the model meets every check that a person would. Only what passes them is kept. */
    private Review write(BuiltInCall call, ObjectNode definition) {
        record DryRun(ObjectNode changes, Review review) {}
        ObjectNode written = TaskSaver.changesIn(definition);
        DryRun dryRun;
        try {
            dryRun = editor.edit(call.caller(), true, edit -> {
                BuildSession session = context.session(call);
                Task before = context.task(session, edit.editor());
                ObjectNode changes = TurnContext.changes(session, before, written);
                if (before == null && written.isEmpty() && session.changes().isEmpty()) {
                    throw new QbashException(ErrorCode.INVALID_ARGUMENTS, "Nothing has been written yet.");
                }
                boolean overruled =
                        written.hasNonNull("tests") && !written.get("tests").equals(changes.get("tests"));
                boolean supplied = TurnContext.suppliedTests(session, before).isPresent();
                TaskRevision inUse = before == null || before.status() == Task.Status.DRAFT ? null : before.revision();
                edit.publish(TurnContext.publishing(session, before));
                TaskRevision draft = saver.save(before, changes, edit).latest();
                return report -> new DryRun(
                        changes,
                        review(
                                inUse,
                                draft,
                                supplied,
                                Stream.concat(
                                                overruled ? Stream.of(TESTS_KEPT) : Stream.empty(),
                                                TurnContext.warnings(report).stream())
                                        .toList()));
            });
        } catch (QbashException refusal) {
            return Review.untested(TurnContext.explain(refusal), List.of());
        }
        QuarkusTransaction.requiringNew().run(() -> context.session(call).keep(dryRun.changes()));
        return dryRun.review();
    }

    /** Code has to pass its tests, unless it is the same as what is {@code inUse} already. */
    private static Review review(
            @Nullable TaskRevision inUse, TaskRevision draft, boolean testsAreSupplied, List<String> warnings) {
        if (draft.definition().kind() != TaskDefinition.Kind.SCRIPT
                || (inUse != null
                        && inUse.script().equals(draft.script())
                        && Objects.equals(inUse.tests(), draft.tests())
                        && inUse.definition()
                                .options()
                                .modules()
                                .equals(draft.definition().options().modules()))) {
            return Review.untested(null, warnings);
        }
        return draft.tests() == null
                ? Review.untested("It has no tests. Give it 'tests'.", warnings)
                : new Review(
                        null, warnings, List.of(draft.program(RunMode.TEST, new JsonText("{}"))), testsAreSupplied);
    }
}
