package qbash.registry.catalog.task;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.Results;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;

/** A task's history, for its editors. */
@Singleton
public class RevisionService {
    /** It is {@code published} if callers get it, or once did. */
    public record Entry(int number, String author, Instant createdAt, boolean published) {}

    public record Diff(int from, int to, String diff) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final TaskForm form;

    private final TaskRevisionRepository revisions;

    RevisionService(
            MemberRepository members, ResourceRepository resources, TaskForm form, TaskRevisionRepository revisions) {

        this.members = members;
        this.resources = resources;
        this.form = form;

        this.revisions = revisions;
    }

    @Transactional
    public Results<Entry> list(Caller caller, String reference, Paging paging) {
        MemberDirectory directory = members.directory(caller);
        Task task = task(directory, reference);
        return paging.page(
                revisions.findSummaries(task, paging.after(Integer.class).orElse(Integer.MAX_VALUE), paging.toRead()),
                TaskRevisionRepository.Summary::number,
                summary -> new Entry(
                        summary.number(),
                        directory.handle(summary.authorId()),
                        summary.createdAt(),
                        task.wasPublished(summary.number())));
    }

    @Transactional
    public ObjectNode get(Caller caller, String reference, int number) {
        MemberDirectory directory = members.directory(caller);
        Task task = task(directory, reference);
        TaskRevision revision = revision(task, number);
        return Json.object(new Entry(
                        number, directory.handle(revision.authorId), revision.createdAt, task.wasPublished(number)))
                .setAll(content(task, number, directory::handle));
    }

    /** From revision 0, everything is new. By default it is from the last one before that callers had. */
    @Transactional
    public Diff diff(Caller caller, String reference, @Nullable Integer from, int to) {
        MemberDirectory directory = members.directory(caller);
        Task task = task(directory, reference);
        ObjectNode after = content(task, to, directory::handle);
        int earlier = from == null ? task.publishedBefore(to) : from;
        ObjectNode before = earlier == 0 ? Json.object() : content(task, earlier, directory::handle);
        return new Diff(earlier, to, RevisionDiff.between(before, after));
    }

    private Task task(MemberDirectory directory, String reference) {
        return (Task) resources.require(ResourceKind.TASK, directory.reader(), reference, Permission.EDIT);
    }

    TaskRevision revision(Task task, int number) {
        return revisions
                .findByNumber(task, number)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "There is no revision %d. The latest is %d.".formatted(number, task.lastNumber())));
    }

    private ObjectNode content(Task task, int number, ResourceForm.DelegatorNames delegators) {
        return form.contentOf(task, revision(task, number), delegators);
    }

    /** The revision that a member asks to run. What has been taken away from the task since stays out of a caller's reach. */
    public TaskRevision pinned(Task task, int number, boolean live) {
        if (live && !task.wasPublished(number)) {
            throw new QbashException(ErrorCode.NOT_FOUND, "The task has no published revision %d.".formatted(number));
        }
        TaskRevision pinned = revision(task, number);
        if (!pinned.id().equals(task.latest().id())
                && !pinned.definition().reachesNoMoreThan(task.revision().definition())) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "Revision %d has access that the task has lost since, so it cannot run. An editor can restore it."
                            .formatted(number));
        }
        return pinned;
    }
}
