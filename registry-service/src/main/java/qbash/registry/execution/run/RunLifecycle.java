package qbash.registry.execution.run;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Tokens;
import qbash.contracts.guardrail.Guarding;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.model.ModelPlan;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Child;
import qbash.contracts.run.LeaseMessages.ChildClaim;
import qbash.contracts.run.LeaseMessages.Finish;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.LeaseMessages.Renew;
import qbash.contracts.run.LeaseMessages.Renewal;
import qbash.contracts.run.Program;
import qbash.contracts.run.RunGroup;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunStatus;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.guardrail.GuardrailService;
import qbash.registry.catalog.task.TaskRevision;

/** Each step of a started run's life as one transaction, which also holds the events that tell of it. */
@Singleton
@Transactional
public class RunLifecycle {
    private record Work(Program program, ModelPlan plan, Duration timeout) {}

    private final RunRepository runs;
    private final RunStepRepository steps;
    private final RunOutputService outputs;
    private final BlockedWriteService blockedWrites;
    private final RunConcurrencyLimiter concurrencyLimiter;
    private final RunRetention retention;
    private final RunEventPublisher publisher;
    private final Event<RunEnded> ended;
    private final Event<RunMetrics.LeaseLost> lost;
    private final RunSettings settings;
    private final RunQueueRepository queue;
    private final RunPayloadRepository payloads;
    private final TaskStateService states;
    private final CheckpointRepository checkpoints;
    private final GuardrailService guardrails;

    RunLifecycle(
            RunRepository runs,
            RunStepRepository steps,
            RunOutputService outputs,
            BlockedWriteService blockedWrites,
            RunConcurrencyLimiter concurrencyLimiter,
            RunRetention retention,
            RunEventPublisher publisher,
            Event<RunEnded> ended,
            Event<RunMetrics.LeaseLost> lost,
            RunSettings settings,
            RunQueueRepository queue,
            RunPayloadRepository payloads,
            TaskStateService states,
            CheckpointRepository checkpoints,
            GuardrailService guardrails) {
        this.states = states;
        this.runs = runs;
        this.steps = steps;
        this.outputs = outputs;
        this.blockedWrites = blockedWrites;
        this.concurrencyLimiter = concurrencyLimiter;
        this.retention = retention;
        this.publisher = publisher;
        this.ended = ended;
        this.lost = lost;
        this.settings = settings;
        this.queue = queue;
        this.payloads = payloads;
        this.checkpoints = checkpoints;
        this.guardrails = guardrails;
    }

    /** Gives nothing if the run is not due, which is how a duplicate request loses. */
    Optional<Lease> claim(UUID runId) {
        return runs.lockIfDue(runId, Instant.now()).map(this::lease);
    }

    Optional<Lease> claimNextDue(List<RunGroup> excluded) {
        return queue.lockNextDue(Instant.now(), excluded).map(runs::findById).map(this::lease);
    }

    Child claim(ChildClaim request) {
        Run child = runs.lock(request.runId())
                .filter(run -> request.parent().runId().equals(run.origin().parentId()))
                .orElseThrow(Run::leaseLost);
        runs.findById(request.parent().runId()).requireGoingOn(request.parent().number());
        if (child.isDue(Instant.now())) {
            return new Child(lease(child), null);
        }
        JsonText output = child.status() == RunStatus.SUCCESS ? payloads.output(child.id()) : null;
        return new Child(null, child.view(null, output, child.error().orElse(null), null, null));
    }

    private Lease lease(Run run) {
        String token = Tokens.generate(Tokens.RUN_PREFIX);
        Work work = workOf(run);
        Optional<String> notice = run.claim(Tokens.hash(token), Instant.now(), settings.leasePeriod());
        publisher.publish(run);
        return new Lease(
                run.attempt(),
                run.starter().organizationId(),
                run.starter().personId(),
                run.hasTask() ? run.taskId() : null,
                token,
                settings.leasePeriod(),
                work.program(),
                work.plan(),
                work.timeout(),
                run.policy().dataLogging(),
                run.guarding == Guarding.GUARDED || run.isBuild()
                        ? guardrails.holdingFor(run.starter().organizationId(), runs.tasksAndServersBehind(run))
                        : List.of(),
                notice.orElse(null),
                run.traceparent);
    }

    private Work workOf(Run run) {
        JsonText inputs = requireNonNull(payloads.inputs(run.id()));
        return switch (run.policy().mode()) {
            case BUILD ->
                new Work(
                        Program.of(""),
                        new ModelPlan(run.grants().bindings().getFirst().resourceId(), null, null, List.of(), true),
                        settings.buildTimeout());
            case CODE ->
                new Work(Program.of(inputs.read(Snippet.class).code()), ModelPlan.NONE, settings.snippetTimeout());
            case LIVE, PREVIEW, TEST -> {
                if (!run.hasTask()) {
                    yield new Work(inputs.read(Program.class), ModelPlan.NONE, settings.testWait());
                }
                TaskRevision revision = runs.revision(run);
                yield new Work(
                        revision.program(run.policy().mode(), inputs),
                        revision.definition().plan(),
                        Duration.ofSeconds(revision.definition().options().timeoutSeconds()));
            }
        };
    }

    Renewal renew(Renew request) {
        Run run = held(request.attempt().runId());
        run.renew(request.attempt().number(), Instant.now().plus(settings.leasePeriod()));
        steps.store(run, request.steps());
        return new Renewal(run.status() == RunStatus.TERMINATING, run.isResumable());
    }

    /** If the run were repeated, or any run above it, so would this be. So each of them is marked. */
    RunMessages.WriteDecision allowWrite(RunMessages.Write write) {
        Run run = runs.hold(write.attempt());
        run.requireWritable(write.name());
        if (!run.policy().isLive()) {
            blockedWrites.note(run, write);
            return new RunMessages.WriteDecision(true);
        }
        String name = StoredText.clean("step %d (%s)".formatted(write.step(), write.name()));
        WriteStep step = new WriteStep(run.id(), write.attempt().number(), write.step());
        run.allowWrite(write.attempt().number(), name, step);
        runs.ancestors(run)
                .forEach(ancestor -> ancestor.allowWrite(
                        ancestor.attempt().number(), "%s of the run %s".formatted(name, run.id()), step));
        return new RunMessages.WriteDecision(false);
    }

    /** What a run gets as its starter goes up to its parents and down to its children, so the whole tree is theirs. */
    void makePersonal(RunMessages.PersonalUse call) {
        Run run = runs.hold(call.attempt());
        // Consent is given to the task that was called. A snippet has only the tools that its token may use.
        Stream.concat(Stream.of(run), runs.ancestors(run).stream())
                .filter(Run::hasTask)
                .reduce((_, outer) -> outer)
                .ifPresent(called -> called.grants().requireConsent(called.taskId(), call.account(), call.writes()));
        runs.makePersonal(run.rootId());
    }

    void finish(Finish report) {
        Run run = held(report.attempt().runId());
        run.requireLease(report.attempt().number());
        run.addWork(report.worked());
        steps.store(run, report.steps());
        change(
                run,
                report.ending().output(),
                () -> run.finish(
                        report.attempt().number(), report.ending(), report.logLines(), steps::statusOf, Instant.now()));
        AttemptResult ending = report.ending();
        if (ending.state() != null
                && run.status() == RunStatus.SUCCESS
                && run.policy().mode() == RunMode.LIVE) {
            states.keep(run, ending.state());
        }
        if (ending.error() != null
                && ending.error().traceback() != null
                && run.status().isFinal()) {
            payloads.storeTraceback(run.id(), ending.error().traceback());
        }
    }

    public void stop(UUID runId) {
        Run run = held(runId);
        change(run, null, () -> run.stop(Instant.now()));
    }

    /** Unless it has begun. */
    void cancel(UUID runId) {
        runs.lock(runId)
                .filter(run -> run.status() == RunStatus.QUEUED)
                .ifPresent(run -> change(run, null, () -> run.stop(Instant.now())));
    }

    void expireLease(UUID runId) {
        Run run = held(runId);
        boolean leased = run.status().isLeased();
        change(run, null, () -> run.expireLease(steps::statusOf, Instant.now()));
        if (leased && !run.status().isLeased()) {
            lost.fire(new RunMetrics.LeaseLost());
        }
    }

    private Run held(UUID runId) {
        return runs.lock(runId).orElseThrow(Run::leaseLost);
    }

    private void change(Run run, @Nullable JsonText output, Runnable change) {
        RunStatus before = run.status();
        change.run();
        if (run.status() == before) {
            return;
        }
        publisher.publish(run);
        if (run.isBuild()) {
            return;
        }
        if (before.isLeased()
                && !run.status().isLeased()
                && (run.isSnippet()
                        || (run.hasTask()
                                && !runs.revision(run).definition().bindings().isEmpty()))) {
            runs.unfinishedChildrenInTree(run.rootId()).stream()
                    .filter(child -> run.id().equals(child.origin().parentId()))
                    .forEach(child -> change(child, null, () -> child.orphan(Instant.now())));
        }
        if (run.status().isFinal()) {
            conclude(run, output);
        }
    }

    private void conclude(Run run, @Nullable JsonText output) {
        if (output != null) {
            outputs.store(run, runs.findById(run.rootId()), output);
        }
        retention.limitValues(run);
        if (run.hasCheckpoints()) {
            checkpoints.deleteAll(run);
        }
        if (run.hasTask()
                && RunConcurrencyLimiter.applies(run, runs.revision(run).definition())) {
            concurrencyLimiter.leave(run);
        }
        if (run.policy().mode() == RunMode.LIVE) {
            ended.fire(new RunEnded(run, output));
        }
    }

    /** A run counts its children's tokens too. */
    public void spend(UUID runId, Chat.Usage usage) {
        runs.lock(runId).ifPresent(run -> {
            run.spend(usage);
            runs.ancestors(run).forEach(ancestor -> ancestor.spend(usage));
        });
    }
}
