package qbash.registry.run;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.common.internal.Caller;
import qbash.common.json.Results;
import qbash.common.run.Cause;
import qbash.common.run.RunStatus;
import qbash.common.run.RunView;
import qbash.registry.api.Paging;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Resource;
import qbash.registry.resource.ResourceKind;
import qbash.registry.resource.Resources;
import qbash.registry.storage.Conditions;

/** Lists live runs, newest first and without their values. */
@Singleton
class RunHistory {
    private final RunRepository runs;
    private final Members members;
    private final Resources resources;

    RunHistory(RunRepository runs, Members members, Resources resources) {
        this.runs = runs;
        this.members = members;
        this.resources = resources;
    }

    /** A task's editors get everyone's runs of it, as administrators do of all tasks. Others get their own. */
    @Transactional
    Results<RunView> list(Caller caller, @Nullable String taskReference, @Nullable RunStatus status, Paging paging) {
        Member member = members.require(caller);
        Resource task = taskReference == null
                ? null
                : resources.require(ResourceKind.TASK, member, taskReference, Permission.USE);
        boolean everyones = task == null ? member.isAdministrator() : task.allows(member, Permission.EDIT);
        List<Run> read = new Conditions()
                .and("organization_id = ?", member.organizationId())
                .and("task_id = ?", task == null ? null : task.id())
                .and("started_by = ?", everyones ? null : member.personId())
                .and("cause <> ?", everyones ? null : Cause.TASK.name())
                .and("status = ?", status == null ? null : status.name())
                .and("number < ?", paging.after(Long.class).orElse(null))
                .query(
                        runs.getSession(),
                        "select * from run where %s and mode = 'LIVE' order by number desc",
                        Run.class)
                .setMaxResults(paging.toRead())
                .list();
        return paging.page(read, run -> run.number, Run::summary);
    }
}
