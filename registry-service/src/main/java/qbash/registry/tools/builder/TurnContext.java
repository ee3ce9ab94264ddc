package qbash.registry.tools.builder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Task;
import qbash.registry.execution.run.RunRepository;
import qbash.registry.identity.edit.EditReport;
import qbash.registry.identity.edit.Publishing;
import qbash.registry.identity.organization.Member;

/** What every step of a turn needs: its session, its task, and what is to be saved. */
@Singleton
class TurnContext {
    private final ResourceRepository resources;
    private final RunRepository runs;
    private final BuildSessionRepository sessions;

    TurnContext(ResourceRepository resources, RunRepository runs, BuildSessionRepository sessions) {
        this.resources = resources;
        this.runs = runs;
        this.sessions = sessions;
    }

    /** All that is to be saved: what the model has written, under what the person has fixed. */
    static ObjectNode changes(BuildSession session, @Nullable Task task, ObjectNode written) {
        ObjectNode changes = session.changes().setAll(written);
        suppliedTests(session, task).ifPresent(tests -> changes.put("tests", tests));
        return session.name == null ? changes : changes.put("name", session.name);
    }

    /** The builder runs the tests itself. It goes on from a draft revision if there is one, and leaves that one unpublished. */
    static Publishing publishing(BuildSession session, @Nullable Task task) {
        return Publishing.of(
                task != null && (task.draft().isPresent() || (session.savesDraft && task.isActive())), true);
    }

    static Optional<String> suppliedTests(BuildSession session, @Nullable Task task) {
        return Optional.ofNullable(session.suppliedTests)
                .or(() -> Optional.ofNullable(task).flatMap(Task::suppliedTests));
    }

    BuildSession session(BuiltInCall call) {
        return sessions.ofTurn(runs.hold(call.attempt()));
    }

    @Nullable
    Task task(BuildSession session, Member member) {
        return session.taskId == null
                ? null
                : (Task) resources.require(ResourceKind.TASK, member, session.taskId.toString(), Permission.EDIT);
    }

    static List<String> warnings(EditReport report) {
        return report.warnings().stream().map(Violation::toString).toList();
    }

    /** An outage or a lost lease is not for the model to mend. */
    static String explain(QbashException refusal) {
        if (refusal.code().category() != ErrorCode.Category.USER || refusal.code() == ErrorCode.RUN_STOPPED) {
            throw refusal;
        }
        return refusal.getMessage();
    }
}
