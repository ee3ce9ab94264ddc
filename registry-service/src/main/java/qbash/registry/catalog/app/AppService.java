package qbash.registry.catalog.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.Results;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Ids;
import qbash.registry.catalog.definition.CatalogService;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceForm;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.RevisionDiff;
import qbash.registry.catalog.task.Task;
import qbash.registry.catalog.task.TaskSaver;
import qbash.registry.identity.edit.Edit;
import qbash.registry.identity.edit.Editor;
import qbash.registry.identity.edit.Publishing;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;

/** An app's pages and revisions, and the choice of the one that viewers get. */
@Singleton
public class AppService {
    record Page(UUID id, String name, int revision, String html) {}

    record Entry(int number, String author, Instant createdAt) {}

    record Diff(String diff) {}

    record PageError(int revision, String message) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final AppRepository apps;
    private final AppForm form;
    private final AppPages pages;
    private final CatalogService catalog;
    private final TaskSaver tasks;
    private final Editor editor;

    AppService(
            MemberRepository members,
            ResourceRepository resources,
            AppRepository apps,
            AppForm form,
            AppPages pages,
            CatalogService catalog,
            TaskSaver tasks,
            Editor editor) {
        this.members = members;
        this.resources = resources;
        this.apps = apps;
        this.form = form;
        this.pages = pages;
        this.catalog = catalog;
        this.tasks = tasks;
        this.editor = editor;
    }

    public App require(Member member, String reference, Permission wanted) {
        return (App) resources.require(ResourceKind.APP, member, reference, wanted);
    }

    public static AppRevision requirePublished(App app) {
        return app.published()
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND, "The app '%s' has not been published yet.".formatted(app.name())));
    }

    /** By its id, its slug or its name, in that order. */
    @Transactional
    Page page(Caller caller, String reference, boolean draft) {
        Member member = members.require(caller);
        String id = apps.findBySlug(member.organizationId(), reference, null)
                .filter(_ -> Ids.parse(reference).isEmpty())
                .filter(found -> found.allows(member, Permission.USE))
                .map(found -> found.id().toString())
                .orElse(reference);
        App app = require(member, id, draft ? Permission.EDIT : Permission.USE);
        AppRevision revision = draft ? app.latest() : requirePublished(app);
        return new Page(app.id(), app.name(), revision.number(), pages.compose(app, revision, null));
    }

    /** For a caller who has been admitted to a server that serves it. */
    @Transactional
    public String pageOnServer(UUID appId, String callTool) {
        App app = (App) resources.findById(appId);
        return pages.compose(app, requirePublished(app), callTool);
    }

    @Transactional
    void addPageError(Caller caller, String reference, PageError error) {
        apps.addPageError(revision(editable(caller, reference), error.revision()), error.message());
    }

    @Transactional
    Results<Entry> revisions(Caller caller, String reference, Paging paging) {
        MemberDirectory directory = members.directory(caller);
        return paging.page(
                apps.findRevisions(
                        editable(caller, reference),
                        paging.after(Integer.class).orElse(Integer.MAX_VALUE),
                        paging.toRead()),
                AppRevision::number,
                revision -> new Entry(revision.number(), directory.handle(revision.authorId), revision.createdAt));
    }

    /** A draft is compared with what viewers get, and any other revision with the one before. */
    @Transactional
    Diff diff(Caller caller, String reference, int number) {
        App app = editable(caller, reference);
        Function<AppRevision, ObjectNode> content =
                revision -> form.contentOf(app, revision, ResourceForm.DelegatorNames.UNNAMED);
        boolean isDraft = app.draft().filter(draft -> draft.number() == number).isPresent();
        Optional<AppRevision> earlier = isDraft ? app.published() : apps.findRevision(app, number - 1);
        Member member = members.require(caller);
        String ofTasks = draftedTasks(app).stream()
                .filter(task -> isDraft && task.allows(member, Permission.EDIT))
                .map(task -> "The task '%s':\n%s".formatted(task.name(), tasks.diffOfDraft(task)))
                .collect(Collectors.joining());
        return new Diff(
                RevisionDiff.between(earlier.map(content).orElseGet(Json::object), content.apply(revision(app, number)))
                        + ofTasks);
    }

    /** The drafts of tasks that go with it are published in the same edit. */
    public ObjectNode publish(Caller caller, String reference, @Nullable Integer expected) {
        return edit(caller, reference, (app, edit) -> {
            if (expected != null && expected != app.latest().number()) {
                throw new QbashException(
                        ErrorCode.STALE_VERSION,
                        "Nothing was published: the newest revision is %d, not %d."
                                .formatted(app.latest().number(), expected));
            }
            for (Task task : draftedTasks(app)) {
                if (!app.goesWithDraftOf(task) || !task.allows(edit.editor(), Permission.EDIT)) {
                    throw new QbashException(
                            ErrorCode.IN_USE,
                            "Nothing was published: %s has a draft that has changed since, or that you cannot publish. One of its editors has to publish or discard that first."
                                    .formatted(task));
                }
                tasks.save(task, tasks.draftOf(task), edit);
            }
            if (edit.failedTests().isEmpty()) {
                save(app, app.latest(), edit);
                app.discardDraft();
            }
        });
    }

    ObjectNode restore(Caller caller, String reference, int number, boolean asDraft) {
        return edit(caller, reference, (app, edit) -> {
            edit.publish(Publishing.of(asDraft, false));
            save(app, revision(app, number), edit);
        });
    }

    ObjectNode discardDraft(Caller caller, String reference) {
        return edit(caller, reference, (app, edit) -> {
            if (!app.isActive()) {
                throw new QbashException(
                        ErrorCode.INVALID_REQUEST, "The draft is all that this app has. Delete the app instead.");
            }
            draftedTasks(app).stream()
                    .filter(task -> app.goesWithDraftOf(task) && task.allows(edit.editor(), Permission.EDIT))
                    .forEach(task -> tasks.discardDraft(task, edit));
            edit.touch(app);
            app.discardDraft();
        });
    }

    private List<Task> draftedTasks(App app) {
        return app.draftedTaskIds().stream()
                .flatMap(id -> resources.byId(Task.class, app.organizationId(), id).stream())
                .filter(task -> task.draft().isPresent())
                .toList();
    }

    private void save(App app, AppRevision revision, Edit edit) {
        catalog.patch(app, form.contentOf(app, revision, ResourceForm.DelegatorNames.UNNAMED), edit);
    }

    private ObjectNode edit(Caller caller, String reference, BiConsumer<App, Edit> change) {
        return editor.edit(caller, false, edit -> {
            App app = require(edit.editor(), reference, Permission.EDIT);
            change.accept(app, edit);
            return catalog.saved(app, edit);
        });
    }

    private App editable(Caller caller, String reference) {
        return require(members.require(caller), reference, Permission.EDIT);
    }

    private AppRevision revision(App app, int number) {
        return apps.findRevision(app, number)
                .orElseThrow(
                        () -> new QbashException(ErrorCode.NOT_FOUND, "The app has no revision %d.".formatted(number)));
    }
}
