package qbash.registry.execution.run;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Results;
import qbash.contracts.run.RunStatus;
import qbash.contracts.run.RunView;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;

/** Lists live runs, newest first and without their values. */
@Singleton
public class RunHistory {
    record Search(
            @Nullable String task,
            List<RunStatus> statuses,
            @Nullable String startedBy,
            @Nullable Instant until) {}

    private final RunRepository runs;
    private final MemberRepository members;
    private final ResourceRepository resources;
    private final RunHistoryRepository history;

    RunHistory(
            RunRepository runs, MemberRepository members, ResourceRepository resources, RunHistoryRepository history) {
        this.runs = runs;
        this.members = members;
        this.resources = resources;
        this.history = history;
    }

    /** A task's editors get everyone's runs of it, as administrators do of all tasks. Others get their own. */
    @Transactional
    Results<RunView> list(Caller caller, Search search, Paging paging) {
        Member member = members.require(caller);
        Resource task = search.task() == null
                ? null
                : resources.require(ResourceKind.TASK, member, search.task(), Permission.USE);
        List<UUID> starterIds =
                search.startedBy() == null ? null : members.directory(caller).everKnownAs(search.startedBy());
        List<Run> read = runs.listNewestFirst(history.findNewest(
                visibleTo(member, task, search.statuses()),
                starterIds,
                search.until(),
                paging.after(Long.class).orElse(null),
                paging.toRead()));
        return paging.page(read, run -> run.number, Run::summary);
    }

    /** Of a task that the member has reached, directly or through a server. With no statuses, in any. */
    public List<RunView> recent(Member member, Resource task, Collection<RunStatus> statuses, int limit) {
        return runs.listNewestFirst(history.findNewest(visibleTo(member, task, statuses), limit)).stream()
                .map(Run::summary)
                .toList();
    }

    /** The latest of those whose values are not someone else's own. */
    public Optional<UUID> latestOpen(Member member, Resource task, Collection<RunStatus> statuses) {
        return history.findNewestOpen(visibleTo(member, task, statuses));
    }

    private RunHistoryRepository.Filter visibleTo(
            Member member, @Nullable Resource task, Collection<RunStatus> statuses) {
        return task == null
                ? new RunHistoryRepository.Filter(
                        member,
                        null,
                        resources.findPrunedIds(member.organizationId()),
                        member.isAdministrator(),
                        statuses)
                : new RunHistoryRepository.Filter(
                        member, task.id(), List.of(), task.allows(member, Permission.EDIT), statuses);
    }
}
