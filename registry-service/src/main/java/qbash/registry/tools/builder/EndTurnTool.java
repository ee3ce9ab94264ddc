package qbash.registry.tools.builder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Function;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.run.BuildMessages;
import qbash.contracts.run.BuildMessages.Conclusion;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskSaver;
import qbash.registry.identity.edit.Change;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.identity.edit.Editor;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** Ends a turn of the builder, and saves its task or app in the same edit. */
@Singleton
class EndTurnTool implements ToolHandlerGroup {
    private final TurnContext context;
    private final ResourceRepository resources;
    private final Editor editor;
    private final TaskSaver saver;
    private final AppTurns appTurns;

    EndTurnTool(TurnContext context, ResourceRepository resources, Editor editor, TaskSaver saver, AppTurns appTurns) {
        this.context = context;
        this.resources = resources;
        this.editor = editor;
        this.saver = saver;
        this.appTurns = appTurns;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(BuiltInTool.of(BuildMessages.END, Conclusion.class, this::end));
    }

    private BuildMessages.Ended end(BuiltInCall call, Conclusion conclusion) {
        boolean saves = QuarkusTransaction.requiringNew().call(() -> saves(context.session(call), conclusion));
        String refusal = "";
        if (saves) {
            try {
                return editor.edit(call.caller(), false, edit -> save(context.session(call), conclusion, edit));
            } catch (QbashException refused) {
                refusal = TurnContext.explain(refused);
            }
        }
        TurnOutcome outcome = unsaved(conclusion, refusal);
        return QuarkusTransaction.requiringNew()
                .call(() -> context.session(call).end(outcome).forRunner());
    }

    /** What fails is saved only as a draft, so it never replaces a task that is in use. */
    private boolean saves(BuildSession session, Conclusion conclusion) {
        if (session.app != null) {
            return session.outcome == null && session.app.approved() && conclusion.kind() == Conclusion.Kind.READY;
        }
        return session.outcome == null
                && switch (conclusion.kind()) {
                    case READY -> true;
                    case QUESTION -> false;
                    case FAILED ->
                        !session.changes().isEmpty()
                                && (session.taskId == null
                                        || ((Task) resources.findById(session.taskId)).status() == Task.Status.DRAFT);
                };
    }

    private Function<EditReport, BuildMessages.Ended> save(BuildSession session, Conclusion conclusion, Edit edit) {
        if (session.app != null) {
            return appTurns.save(session, conclusion, edit);
        }
        Task before = context.task(session, edit.editor());
        if (before != null && before.version() != session.taskVersion) {
            throw new QbashException(
                    ErrorCode.STALE_VERSION, "Someone changed the task while the builder was at work.");
        }
        boolean ready = conclusion.kind() == Conclusion.Kind.READY;
        boolean testsAreBuilt = TurnContext.suppliedTests(session, before).isEmpty();
        ObjectNode changes = TurnContext.changes(session, before, Json.object());
        if (!ready) {
            changes.put("status", "draft");
        } else if (session.drafted && !changes.has("status")) {
            changes.put("status", "active");
        }
        edit.publish(TurnContext.publishing(session, before));
        Task task = saver.save(before, changes, edit);
        task.noteTests(testsAreBuilt);
        return report -> {
            boolean changed = report.changes().stream().anyMatch(change -> change.action() != Change.Action.UNCHANGED);
            session.taskId = task.id();
            session.drafted = !ready && (before == null || session.drafted);
            session.suppliedTests = null;
            session.name = null;
            session.keep(Json.object());
            TurnOutcome outcome = new TurnOutcome(
                    !ready
                            ? TurnOutcome.Status.FAILED
                            : changed ? TurnOutcome.Status.SUCCESS : TurnOutcome.Status.UNCHANGED,
                    ready
                            ? conclusion.message()
                                    + (task.draft().isPresent()
                                            ? " It is a draft revision, which callers get once it is published."
                                            : "")
                            : conclusion.message() + " What it had written is saved as a draft.",
                    null,
                    task.latest().number(),
                    conclusion.tests(),
                    TurnContext.warnings(report));
            return session.end(outcome).forRunner();
        };
    }

    private static TurnOutcome unsaved(Conclusion conclusion, String refusal) {
        if (conclusion.question() != null) {
            return new TurnOutcome(
                    TurnOutcome.Status.AWAITING_ANSWER,
                    conclusion.message(),
                    conclusion.question(),
                    null,
                    null,
                    List.of());
        }
        if (conclusion.kind() == Conclusion.Kind.READY && refusal.isEmpty()) {
            // A plan is kept in its session.
            return TurnOutcome.of(TurnOutcome.Status.SUCCESS, conclusion.message());
        }
        String cause =
                conclusion.kind() == Conclusion.Kind.READY ? refusal : (conclusion.message() + " " + refusal).strip();
        return new TurnOutcome(
                TurnOutcome.Status.FAILED, cause + " Nothing was saved.", null, null, conclusion.tests(), List.of());
    }
}
