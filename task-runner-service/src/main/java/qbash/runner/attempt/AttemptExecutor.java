package qbash.runner.attempt;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.event.RunEvent;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.DataLogging;
import qbash.contracts.run.LeaseMessages.Child;
import qbash.contracts.run.LeaseMessages.ChildClaim;
import qbash.contracts.run.LeaseMessages.Finish;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.Program;
import qbash.contracts.run.RunView;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;
import qbash.runner.RunnerSettings;
import qbash.runner.backend.GatewayClient;
import qbash.runner.backend.RegistryClient;
import qbash.runner.backend.RunEventPublisher;
import qbash.runner.model.AgentRuntime;
import qbash.runner.model.InlineModelCall;
import qbash.runner.model.ModelTaskRunner;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.shutdown.Drain;
import qbash.runtime.tracing.CurrentSpan;
import qbash.runtime.tracing.Traceparent;
import qbash.runtime.tracing.Tracing;

/** Carries out attempts: starts their work, passes their calls on, and reports how they ended. */
@Singleton
public class AttemptExecutor {
    private static final Logger LOG = Logger.getLogger(AttemptExecutor.class);

    private static final Duration CHILD_POLL = Duration.ofMillis(250);

    private final ScriptRunner scriptRunner;
    private final RegistryClient registry;
    private final GatewayClient gateway;
    private final RunEventPublisher events;
    private final RunnerSettings settings;
    private final Tracing tracing;
    private final Drain drain;
    private volatile boolean abandoning;

    AttemptExecutor(
            ScriptRunner scriptRunner,
            RegistryClient registry,
            GatewayClient gateway,
            RunEventPublisher events,
            RunnerSettings settings,
            Tracing tracing,
            Drain drain) {
        this.scriptRunner = scriptRunner;
        this.registry = registry;
        this.gateway = gateway;
        this.events = events;
        this.settings = settings;
        this.tracing = tracing;
        this.drain = drain;
    }

    public void execute(Lease lease, Slot slot) {
        execute(lease, slot, 0, () -> true);
    }

    /** Ends every attempt as lost, so that the registry need not wait for their leases to run out. */
    public void abandonAll() {
        abandoning = true;
    }

    private void execute(Lease lease, Slot slot, int depth, BooleanSupplier parentIsRunning) {
        Attempt attempt = lease.attempt();
        Span span = tracing.begin("attempt run", SpanKind.CONSUMER, Traceparent.read(lease.traceparent()))
                .setAttribute(Tracing.EXECUTION_ID, attempt.runId().toString())
                .setAttribute("qbash.run.attempt", attempt.number());
        SecretMask secrets = new SecretMask(lease.guardrails());
        BiFunction<SdkCall, BooleanSupplier, SdkAnswer> pipeline = (call, stillWanted) ->
                CurrentSpan.within(span, () -> forward(lease, slot, depth, secrets.apply(call), stillWanted));
        Consumer<RunEvent> publish =
                event -> CurrentSpan.run(span, () -> events.publish(lease.organizationId(), event));
        AttemptLog log = new AttemptLog(
                attempt,
                lease.dataLogging() == DataLogging.NONE ? AttemptLog.NO_LINES : settings.maxLogLines(),
                (int) settings.maxLogLineSize().asLongValue(),
                secrets,
                publish::accept);
        StepRecorder steps = new StepRecorder(lease.dataLogging(), secrets);
        AttemptContext context = new AttemptContext(lease, slot, log, steps, secrets, gateway, scriptRunner, pipeline);
        CompletableFuture<AttemptResult> suspension = new CompletableFuture<>();
        Runnable suspend = () -> suspension.complete(AttemptResult.SUSPENDED);
        Execution execution = new Execution(
                lease.memberId(), log, steps, (call, stillWanted) -> answer(context, call, stillWanted, suspend));
        var _ = suspension.thenAccept(execution::end);
        LeaseRenewer renewer = new LeaseRenewer(lease, registry, steps, execution);
        if (depth == 0 && lease.taskId() != null && lease.plan().resumes()) {
            slot.whenIdle(() -> {
                if (drain.isStopping() && renewer.isResumable()) {
                    suspend.run();
                }
            });
        }
        Duration began = slot.working();
        publish.accept(new RunEvent.AttemptStarted(attempt.runId(), attempt.number()));
        Optional.ofNullable(lease.notice()).ifPresent(log::add);
        try (execution) {
            AttemptResult result = runWork(context, execution, span, () -> {
                log.flush();
                CurrentSpan.run(Traceparent.muted(span), renewer::renewIfDue);
                if (abandoning || !parentIsRunning.getAsBoolean()) {
                    execution.end(AttemptResult.LOST);
                }
            });
            renewer.renewDuring(() -> CurrentSpan.run(
                    span,
                    () -> report(new Finish(
                            attempt,
                            OutputCheck.apply(context, secrets.apply(result), () -> !abandoning),
                            log.flush(),
                            steps.unsent(),
                            slot.working().minus(began)))));
            publish.accept(new RunEvent.AttemptEnded(attempt.runId(), attempt.number(), result.kind()));
            span.setAttribute(Tracing.OUTCOME, result.kind().name().toLowerCase(Locale.ROOT))
                    .setStatus(result.error() == null ? StatusCode.UNSET : StatusCode.ERROR)
                    .end();
        }
    }

    private static SdkAnswer answer(
            AttemptContext context, SdkCall call, BooleanSupplier stillWanted, Runnable suspend) {
        if (InlineModelCall.handles(call)) {
            return InlineModelCall.answer(
                    new AttemptAgentRuntime(context, call.step(), stillWanted),
                    call,
                    context.lease().plan().modelId());
        }
        return SleepCall.handles(call)
                ? SleepCall.answer(context, call, stillWanted, suspend)
                : context.pipeline().apply(call, stillWanted);
    }

    private void report(Finish report) {
        try {
            registry.finish(report);
        } catch (QbashException refusal) {
            if (refusal.code() == ErrorCode.LEASE_LOST
                    || (report.ending().output() == null
                            && report.ending().state() == null
                            && report.steps().isEmpty())) {
                LOG.infof("The end of %s was not accepted. %s", report.attempt(), refusal.getMessage());
                return;
            }
            // Left unreported, a run that has ended would wait out its lease and then run again. Its steps go first.
            report(
                    report.steps().isEmpty()
                            ? new Finish(
                                    report.attempt(),
                                    AttemptResult.error(
                                            refusal.code(),
                                            "The task ended, but its output cannot be stored. " + refusal.getMessage()),
                                    report.logLines(),
                                    List.of(),
                                    report.worked())
                            : new Finish(
                                    report.attempt(), report.ending(), report.logLines(), List.of(), report.worked()));
        }
    }

    private AttemptResult runWork(AttemptContext context, Execution execution, Span span, Runnable eachTick) {
        Lease lease = context.lease();
        if (lease.plan().runsScript()) {
            AttemptEgress egress = new AttemptEgress(context, span, execution::isRunning);
            return withRevealedSecrets(context, execution, eachTick)
                    .map(program -> egress.explain(scriptRunner.execute(
                            program, lease.timeout(), context.slot(), execution, egress, eachTick)))
                    .orElseGet(() -> execution.await(Duration.ZERO).orElseThrow());
        }
        AgentRuntime runtime = new AttemptAgentRuntime(context, null, execution::isRunning);
        execution.begin(() -> execution.end(
                new ModelTaskRunner(runtime, lease.plan(), lease.program().inputs()).execute()));
        return execution.awaitResult(lease.timeout(), context.slot(), eachTick);
    }

    /** Gives nothing if the execution has ended instead. The lease is kept up meanwhile, since the gateway may be down. */
    private static Optional<Program> withRevealedSecrets(
            AttemptContext context, Execution execution, Runnable eachTick) {
        Program program = context.lease().program();
        if (program.setup().revealed().isEmpty()) {
            return Optional.of(program);
        }
        CompletableFuture<Program> revealed = new CompletableFuture<>();
        execution.begin(() -> {
            AgentRuntime.Request request =
                    AgentRuntime.Request.general(BuiltInOperations.REVEAL_SECRETS.name(), Map.of());
            Map<String, String> values = new HashMap<>();
            new AttemptAgentRuntime(context, null, execution::isRunning)
                    .fetch(request, JsonNode.class)
                    .forEachEntry((placeholder, value) -> values.put(placeholder, value.asText()));
            context.secrets().hide(values.values());
            revealed.complete(program.revealing(values));
        });
        while (execution.isRunning()
                && revealed.copy()
                                .completeOnTimeout(null, Execution.TICK.toMillis(), TimeUnit.MILLISECONDS)
                                .join()
                        == null) {
            eachTick.run();
        }
        return Optional.ofNullable(revealed.getNow(null));
    }

    private SdkAnswer forward(Lease lease, Slot slot, int depth, SdkCall call, BooleanSupplier stillWanted) {
        SdkAnswer answer = ApprovalWait.send(
                slot,
                () -> Optional.of(gateway.call(lease, call, stillWanted)).filter(sent -> !sent.held()),
                stillWanted,
                SdkAnswer::failed);
        return answer.childId() == null
                ? answer
                : runChild(new ChildClaim(lease.attempt(), answer.childId()), slot, depth + 1, stillWanted);
    }

    /** On this runner and in no slot, so a parent never waits for room that it is taking up itself. */
    private SdkAnswer runChild(ChildClaim claim, Slot slot, int depth, BooleanSupplier stillWanted) {
        while (stillWanted.getAsBoolean()) {
            try {
                Optional<SdkAnswer> answer = slot.withChild(depth, () -> attemptChild(claim, slot, depth, stillWanted));
                if (answer.isPresent()) {
                    return answer.get();
                }
            } catch (QbashException failure) {
                if (!failure.code().isTemporary()) {
                    return new SdkAnswer(null, failure.getMessage(), false, claim.runId());
                }
            }
            Blocking.sleep(CHILD_POLL);
        }
        return SdkAnswer.failed("The run has ended.");
    }

    /** Makes the attempts that are due. Gives nothing unless the child has ended. */
    private Optional<SdkAnswer> attemptChild(ChildClaim claim, Slot slot, int depth, BooleanSupplier stillWanted) {
        while (stillWanted.getAsBoolean()) {
            Child child = Traceparent.untraced(() -> registry.claim(claim));
            if (child.lease() == null) {
                return Optional.of(requireNonNull(child.run()))
                        .filter(run -> run.status().isFinal())
                        .map(AttemptExecutor::answerOf);
            }
            execute(child.lease(), slot, depth, stillWanted);
        }
        return Optional.empty();
    }

    private static SdkAnswer answerOf(RunView child) {
        String error = child.error() == null
                ? null
                : "The run %s did not succeed. %s"
                        .formatted(child.executionId(), child.error().message());
        return new SdkAnswer(child.output(), error, false, child.executionId());
    }
}
