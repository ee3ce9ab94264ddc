package qbash.registry.catalog.task;

import jakarta.inject.Singleton;
import java.util.Optional;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.RunMode;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Publishing;
import qbash.registry.shared.api.ValidationContext;

/** Decides whether a task's change goes to its callers, or becomes its draft revision. */
@Singleton
class PublicationGate {

    enum Decision {
        PUBLISH,
        DRAFT,
        /** A draft, though it was meant to be published. */
        HOLD
    }

    private final TaskRunStore runs;

    PublicationGate(TaskRunStore runs) {
        this.runs = runs;
    }

    /** A new task has no caller to protect, and no revision to go on with. */
    Decision decide(
            Task task, TaskRevision.Content wanted, Task.Status status, Edit edit, ValidationContext validation) {
        if (task.content().isEmpty()) {
            return Decision.PUBLISH;
        }
        if (edit.publishing() == Publishing.DRAFT) {
            return Decision.DRAFT;
        }
        Optional<String> failure = needsTests(task, wanted, status, edit)
                ? edit.scripts().test(wanted.code(), wanted.program(RunMode.TEST, new JsonText("{}")))
                : Optional.empty();
        failure.ifPresent(reason -> edit.noteFailedTests(validation
                .at("tests")
                .violation(("the change to '%s' is kept as a draft, and callers get what they did before. "
                                + "Save a fix, or publish the draft with skip_tests. %s")
                        .formatted(task.name(), reason))));
        return failure.isPresent() ? Decision.HOLD : Decision.PUBLISH;
    }

    private boolean needsTests(Task task, TaskRevision.Content wanted, Task.Status status, Edit edit) {
        return edit.publishing() == Publishing.TESTED
                && !edit.isDryRun()
                && wanted.tests() != null
                && status == Task.Status.ACTIVE
                && (task.status() == Task.Status.DRAFT
                        || !wanted.code().equals(task.revision().content().code()))
                && !(wanted.code().equals(task.latest().content().code()) && runs.hasPassedTests(task.latest()));
    }
}
