package qbash.registry.catalog.task;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.edit.Publishing;

/** Chooses the revision that callers get. Each of these saves that revision's content as any edit would, with the editor's access checked. */
@Singleton
public class PublicationService {

    private final Editor editor;
    private final CatalogService catalog;
    private final TaskForm form;
    private final RevisionService revisions;

    PublicationService(Editor editor, CatalogService catalog, TaskForm form, RevisionService revisions) {
        this.editor = editor;
        this.catalog = catalog;
        this.form = form;
        this.revisions = revisions;
    }

    /**
     * It also makes a task active whose status is draft.
     *
     * @param expected the draft revision that the person has seen
     */
    public ObjectNode publish(Caller caller, String reference, @Nullable Integer expected, boolean skipTests) {
        return edit(caller, reference, false, (task, edit) -> {
            if (expected != null && expected != task.latest().number()) {
                throw new QbashException(
                        ErrorCode.STALE_VERSION,
                        "Nothing was published: the newest revision is %d, not %d."
                                .formatted(task.latest().number(), expected));
            }
            ObjectNode changes = form.changesTo(task, task.latest());
            edit.publish(Publishing.of(false, skipTests));
            catalog.patch(task, task.status() == Task.Status.DRAFT ? changes.put("status", "active") : changes, edit);
            if (edit.failedTests().isEmpty()) {
                task.discardDraft();
            }
        });
    }

    public ObjectNode discardDraft(Caller caller, String reference) {
        return edit(caller, reference, false, (task, edit) -> {
            edit.touch(task);
            task.discardDraft();
        });
    }

    public ObjectNode restore(Caller caller, String reference, int number, boolean asDraft, boolean dryRun) {
        return edit(caller, reference, dryRun, (task, edit) -> restore(task, number, asDraft, edit));
    }

    /** Goes back to what callers had before the present revision. */
    public ObjectNode rollBack(Caller caller, String reference) {
        return edit(caller, reference, false, (task, edit) -> {
            int earlier = task.publishedBefore(task.revision().number());
            if (earlier == 0) {
                throw new QbashException(ErrorCode.INVALID_REQUEST, "The task has no earlier published revision.");
            }
            restore(task, earlier, false, edit);
        });
    }

    /** What callers have had before needs no tests, so going back never waits for a runner. */
    private void restore(Task task, int number, boolean asDraft, Edit edit) {
        edit.publish(Publishing.of(asDraft, task.wasPublished(number)));
        catalog.patch(task, form.changesTo(task, revisions.revision(task, number)), edit);
    }

    private ObjectNode edit(Caller caller, String reference, boolean dryRun, BiConsumer<Task, Edit> change) {
        return editor.edit(caller, dryRun, edit -> {
            Task task = (Task)
                    catalog.find(new CatalogService.Locator(ResourceKind.TASK, reference, null), edit, Permission.EDIT);
            change.accept(task, edit);
            return catalog.saved(task, edit);
        });
    }
}
