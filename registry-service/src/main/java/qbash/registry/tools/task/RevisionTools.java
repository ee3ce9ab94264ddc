package qbash.registry.tools.task;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.registry.catalog.task.PublicationService;
import qbash.registry.catalog.task.RevisionService;
import qbash.registry.shared.api.Paging;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** A task's history. */
@Singleton
class RevisionTools implements ToolHandlerGroup {
    record ListRevisions(String taskId, @Nullable String cursor) {}

    record OfRevision(String taskId, int revision) {}

    record Compare(String taskId, int revision, Optional<Integer> from) {}

    private final RevisionService revisions;
    private final PublicationService publications;

    RevisionTools(RevisionService revisions, PublicationService publications) {
        this.revisions = revisions;
        this.publications = publications;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of(
                        "list_revisions",
                        ListRevisions.class,
                        (call, page) -> revisions.list(call.caller(), page.taskId(), Paging.from(page.cursor()))),
                BuiltInTool.of(
                        "read_revision",
                        OfRevision.class,
                        (call, wanted) -> revisions.get(call.caller(), wanted.taskId(), wanted.revision())),
                BuiltInTool.of(
                        "compare_revisions",
                        Compare.class,
                        (call, wanted) -> revisions.diff(
                                call.caller(), wanted.taskId(), wanted.from().orElse(null), wanted.revision())),
                BuiltInTool.of(
                                "restore_revision",
                                OfRevision.class,
                                (call, wanted) -> publications.restore(
                                        call.caller(), wanted.taskId(), wanted.revision(), false, false))
                        .shownAt("/tasks/{id}"));
    }
}
