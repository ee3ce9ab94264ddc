package qbash.registry.run;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import qbash.common.credential.Tokens;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.json.JsonText;
import qbash.common.run.Attempt;
import qbash.common.run.LeaseMessages.Finish;
import qbash.common.run.LeaseMessages.Lease;
import qbash.common.run.LeaseMessages.Renewal;
import qbash.common.run.RunMessages;
import qbash.common.run.RunStatus;
import qbash.common.run.RunView;
import qbash.common.text.StoredText;
import qbash.registry.resource.Resources;
import qbash.registry.task.Task;
import qbash.registry.task.TaskRevision;
import qbash.registry.task.Tasks;

/** Each step of a run's life as one transaction, which also holds the events that tell of it. */
@Singleton
@Transactional
class RunLife {
    private final RunRepository runs;
    private final Resources resources;
    private final Tasks tasks;
    private final RunAnnouncer announcer;
    private final RunSettings settings;

    RunLife(RunRepository runs, Resources resources, Tasks tasks, RunAnnouncer announcer, RunSettings settings) {
        this.runs = runs;
        this.resources = resources;
        this.tasks = tasks;
        this.announcer = announcer;
        this.settings = settings;
    }

    RunView start(RunMessages.Start request) {
        TaskRevision revision = resources
                .byId(Task.class, request.caller().organizationId(), request.taskId())
                .filter(Task::isActive)
                .orElseThrow(() -> new QbashException(ErrorCode.NOT_FOUND, "This task is no longer active."))
                .revision();
        Run run = new Run(request, revision.id(), Instant.now().truncatedTo(ChronoUnit.MICROS));
        runs.insert(run, revision.definition().withDefaults(request.inputs()));
        announcer.announce(run);
        return run.view(RunView.Progress.NONE, null);
    }

    /** Gives nothing if the run is not waiting, which is how a duplicate request loses. */
    Optional<Lease> claim(UUID runId) {
        return runs.lock(runId).filter(run -> run.status().isWaiting()).map(run -> {
            String token = Tokens.generate(Tokens.RUN_PREFIX);
            TaskRevision revision = tasks.revision(run.revisionId());
            JsonText inputs = runs.inputs(runId);
            run.claim(Tokens.hash(token), Instant.now(), settings.leasePeriod());
            announcer.announce(run);
            Duration timeout = Duration.ofSeconds(revision.definition().timeoutSeconds());
            return new Lease(
                    run.attempt(),
                    run.starter().organizationId(),
                    token,
                    settings.leasePeriod(),
                    revision.script(),
                    inputs,
                    timeout);
        });
    }

    Renewal renew(Attempt attempt) {
        Run run = change(
                attempt.runId(),
                held -> held.renew(attempt.number(), Instant.now().plus(settings.leasePeriod())));
        return new Renewal(run.status() == RunStatus.TERMINATING);
    }

    void allowWrite(RunMessages.Write write) {
        String step = StoredText.clean("step %d (%s)".formatted(write.step(), write.name()));
        change(write.attempt().runId(), run -> run.allowWrite(write.attempt().number(), step));
    }

    void finish(Finish report) {
        Attempt attempt = report.attempt();
        change(attempt.runId(), run -> run.finish(attempt.number(), report.ending(), report.logLines(), Instant.now()));
        if (report.ending().output() != null) {
            runs.storeOutput(attempt.runId(), report.ending().output());
        }
    }

    void stop(UUID runId) {
        change(runId, run -> run.stop(Instant.now()));
    }

    void expireLease(UUID runId) {
        change(runId, run -> run.expireLease(Instant.now()));
    }

    private Run change(UUID runId, Consumer<Run> change) {
        Run run = runs.lock(runId).orElseThrow(Run::leaseLost);
        RunStatus before = run.status();
        change.accept(run);
        if (run.status() != before) {
            announcer.announce(run);
        }
        return run;
    }
}
