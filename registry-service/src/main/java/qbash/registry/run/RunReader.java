package qbash.registry.run;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import qbash.common.internal.Blocking;
import qbash.common.internal.Caller;
import qbash.common.run.LogPage;
import qbash.common.run.RunView;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Resources;
import qbash.registry.task.Task;

/** Shows runs and their logs to those who may see them. */
@Singleton
class RunReader {
    /** Lines travel through Kafka and the result does not, so the last ones can be a moment behind it. */
    private static final Duration LINE_WAIT = Duration.ofSeconds(2);

    /** A runner holds lines for Kafka this long. Any that are missing after that will not come. */
    private static final Duration LINES_GIVEN_UP = Duration.ofHours(1);

    private static final Duration LINE_POLL = Duration.ofMillis(25);

    private final RunRepository runs;
    private final RunLog log;
    private final Members members;
    private final Resources resources;

    RunReader(RunRepository runs, RunLog log, Members members, Resources resources) {
        this.runs = runs;
        this.log = log;
        this.members = members;
        this.resources = resources;
    }

    /** A run belongs to whoever started it. Its task's editors see it too, as it has used none of the starter's access. */
    @Transactional
    Run find(Caller caller, UUID runId) {
        Member member = members.require(caller);
        return runs.findByIdOptional(runId)
                .filter(run -> run.starter().equals(caller) || edits(member, run.taskId()))
                .orElseThrow(RunView::notFound);
    }

    @Transactional
    RunView view(Caller caller, UUID runId, boolean withOutput) {
        Run run = find(caller, runId);
        return run.status().isFinal()
                ? run.view(null, withOutput ? runs.output(runId) : null)
                : run.view(log.progress(runId), null);
    }

    LogPage logs(Caller caller, UUID runId, int after) {
        Run run = find(caller, runId);
        boolean allArrived = run.status().isFinal() && awaitLines(run);
        List<String> lines = log.read(runId, after);
        long nextAfter = (long) after + lines.size();
        return new LogPage(
                lines,
                nextAfter,
                run.status(),
                allArrived && nextAfter >= log.progress(runId).logLines());
    }

    private boolean awaitLines(Run run) {
        Instant deadline = Instant.now().plus(LINE_WAIT);
        while (log.count(run.attempt()) < run.logLines() && !run.finishedBefore(deadline.minus(LINES_GIVEN_UP))) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            Blocking.sleep(LINE_POLL);
        }
        return true;
    }

    private boolean edits(Member member, UUID taskId) {
        return resources
                .byId(Task.class, member.organizationId(), taskId)
                .filter(task -> task.allows(member, Permission.EDIT))
                .isPresent();
    }
}
