package qbash.registry.run;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;
import qbash.common.run.RunView;
import qbash.registry.file.StoredFile;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Resources;
import qbash.registry.task.Binding;
import qbash.registry.task.Task;
import qbash.registry.task.TaskRevision;

/** Who may see what of a run, and what a run may touch. */
@Singleton
@Transactional
public class RunAccess {
    private final RunRepository runs;
    private final Members members;
    private final Resources resources;

    RunAccess(RunRepository runs, Members members, Resources resources) {
        this.runs = runs;
        this.members = members;
        this.resources = resources;
    }

    /** Whoever started a run, and its task's editors, may see how it is doing and stop it. */
    Run find(Caller caller, UUID runId) {
        Member member = members.require(caller);
        return runs.findByIdOptional(runId).filter(run -> follows(member, run)).orElseThrow(RunView::notFound);
    }

    /** For its log, steps and files. */
    public Run open(Caller caller, UUID runId) {
        Run run = find(caller, runId);
        if (isAnothersOwn(caller, run)) {
            throw new QbashException(ErrorCode.FORBIDDEN, RunReader.PERSONAL);
        }
        return run;
    }

    static boolean isAnothersOwn(Caller caller, Run run) {
        return run.policy().personal() && !run.starter().equals(caller);
    }

    private boolean follows(Member member, Run run) {
        return run.starter().equals(member.asCaller())
                || resources
                        .byId(Task.class, member.organizationId(), run.taskId())
                        .filter(task -> task.allows(member, Permission.EDIT))
                        .isPresent();
    }

    public boolean allows(Member member, StoredFile file) {
        return file.ownerId().equals(member.personId())
                || Optional.ofNullable(file.runId())
                        .flatMap(runs::findByIdOptional)
                        .filter(run -> follows(member, run) && !run.policy().personal())
                        .isPresent();
    }

    public static boolean allows(Run run, StoredFile file) {
        return run.rootId().equals(file.runId()) || run.grants().fileIds().contains(file.id());
    }

    public List<Binding> bindings(Run run) {
        TaskRevision revision = runs.getSession().find(TaskRevision.class, run.revisionId());
        return Stream.concat(revision.definition().bindings().stream(), run.grants().bindings().stream())
                .toList();
    }
}
