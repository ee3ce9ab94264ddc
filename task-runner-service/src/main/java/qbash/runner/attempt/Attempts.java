package qbash.runner.attempt;

import static java.util.Objects.requireNonNull;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.event.RunEvent;
import qbash.common.internal.Blocking;
import qbash.common.run.Attempt;
import qbash.common.run.DataLogging;
import qbash.common.run.Ending;
import qbash.common.run.LeaseMessages.Child;
import qbash.common.run.LeaseMessages.ChildClaim;
import qbash.common.run.LeaseMessages.Finish;
import qbash.common.run.LeaseMessages.Lease;
import qbash.common.run.RunView;
import qbash.common.run.SdkAnswer;
import qbash.common.run.SdkCall;
import qbash.common.tracing.CurrentSpan;
import qbash.common.tracing.Traceparent;
import qbash.common.tracing.Tracing;
import qbash.runner.RunnerSettings;
import qbash.runner.backend.GatewayClient;
import qbash.runner.backend.RegistryClient;
import qbash.runner.backend.RunEvents;
import qbash.runner.model.InlineWork;
import qbash.runner.model.Platform;
import qbash.runner.model.StoredWork;

/** Carries out attempts: starts their work, passes their calls on, and reports how they ended. */
@Singleton
public class Attempts {
    private static final Logger LOG = Logger.getLogger(Attempts.class);

    private static final Duration CHILD_POLL = Duration.ofMillis(250);
    private static final Duration APPROVAL_POLL = Duration.ofSeconds(1);

    private final Scripts scripts;
    private final RegistryClient registry;
    private final GatewayClient gateway;
    private final RunEvents events;
    private final RunnerSettings settings;
    private final Tracing tracing;
    private volatile boolean abandoning;

    Attempts(
            Scripts scripts,
            RegistryClient registry,
            GatewayClient gateway,
            RunEvents events,
            RunnerSettings settings,
            Tracing tracing) {
        this.scripts = scripts;
        this.registry = registry;
        this.gateway = gateway;
        this.events = events;
        this.settings = settings;
        this.tracing = tracing;
    }

    public void carryOut(Lease lease, Slot slot) {
        carryOut(lease, slot, () -> true);
    }

    /** Ends every attempt as lost, so that the registry need not wait for their leases to run out. */
    public void abandonAll() {
        abandoning = true;
    }

    private void carryOut(Lease lease, Slot slot, BooleanSupplier parentGoesOn) {
        Attempt attempt = lease.attempt();
        Span span = tracing.begin("attempt run", SpanKind.CONSUMER, Traceparent.read(lease.traceparent()))
                .setAttribute(Tracing.EXECUTION_ID, attempt.runId().toString())
                .setAttribute("qbash.run.attempt", attempt.number());
        BiFunction<SdkCall, BooleanSupplier, SdkAnswer> pipeline =
                (call, stillWanted) -> CurrentSpan.within(span, () -> pass(lease, slot, call, stillWanted));
        Consumer<RunEvent> publish =
                event -> CurrentSpan.run(span, () -> events.publish(lease.organizationId(), event));
        AttemptLog log = new AttemptLog(
                attempt,
                lease.dataLogging() == DataLogging.NONE ? AttemptLog.NO_LINES : settings.maxLogLines(),
                (int) settings.maxLogLineSize().asLongValue(),
                publish::accept);
        AttemptSteps steps = new AttemptSteps(lease.dataLogging());
        AttemptPlatform.Means means = new AttemptPlatform.Means(lease, slot, log, steps, gateway, scripts, pipeline);
        Execution execution = new Execution(
                log,
                steps,
                (call, stillWanted) -> InlineWork.handles(call)
                        ? InlineWork.answer(
                                new AttemptPlatform(means, call.step(), stillWanted),
                                call,
                                lease.plan().modelId())
                        : pipeline.apply(call, stillWanted));
        LeaseKeeper keeper = new LeaseKeeper(lease, registry, steps, execution);
        publish.accept(new RunEvent.AttemptStarted(attempt.runId(), attempt.number()));
        Optional.ofNullable(lease.notice()).ifPresent(log::add);
        try (execution) {
            Ending ending = execute(means, execution, () -> {
                log.flush();
                CurrentSpan.run(Traceparent.muted(span), keeper::renewIfDue);
                if (abandoning || !parentGoesOn.getAsBoolean()) {
                    execution.end(Ending.LOST);
                }
            });
            CurrentSpan.run(span, () -> report(new Finish(attempt, ending, log.flush(), steps.unsent())));
            publish.accept(new RunEvent.AttemptEnded(attempt.runId(), attempt.number(), ending.kind()));
            span.setAttribute(Tracing.OUTCOME, ending.kind().name().toLowerCase(Locale.ROOT))
                    .setStatus(ending.error() == null ? StatusCode.UNSET : StatusCode.ERROR)
                    .end();
        }
    }

    private void report(Finish report) {
        try {
            registry.finish(report);
        } catch (QbashException refusal) {
            if (refusal.code() == ErrorCode.LEASE_LOST
                    || (report.ending().output() == null && report.steps().isEmpty())) {
                LOG.infof("The end of %s was not accepted. %s", report.attempt(), refusal.getMessage());
                return;
            }
            // Left unreported, a run that has ended would wait out its lease and then run again. Its steps go first.
            report(
                    report.steps().isEmpty()
                            ? new Finish(
                                    report.attempt(),
                                    Ending.error(
                                            refusal.code(),
                                            "The task ended, but its output cannot be stored. " + refusal.getMessage()),
                                    report.logLines(),
                                    List.of())
                            : new Finish(report.attempt(), report.ending(), report.logLines(), List.of()));
        }
    }

    private Ending execute(AttemptPlatform.Means means, Execution execution, Runnable eachTick) {
        Lease lease = means.lease();
        if (lease.plan().runsScript()) {
            return scripts.execute(lease.program(), lease.timeout(), means.slot(), execution, eachTick);
        }
        Platform platform = new AttemptPlatform(means, null, execution::goesOn);
        execution.begin(() -> execution.end(
                new StoredWork(platform, lease.plan(), lease.program().inputs()).carryOut()));
        return execution.watch(lease.timeout(), means.slot(), eachTick);
    }

    private SdkAnswer pass(Lease lease, Slot slot, SdkCall call, BooleanSupplier stillWanted) {
        SdkAnswer answer = gateway.call(lease.token(), call, stillWanted);
        if (answer.held()) {
            return slot.whileWaiting(() -> untraced(() -> awaitApproval(lease, call, stillWanted)));
        }
        return answer.childId() == null
                ? answer
                : runChild(new ChildClaim(lease.attempt(), answer.childId()), slot, stillWanted);
    }

    private SdkAnswer awaitApproval(Lease lease, SdkCall call, BooleanSupplier stillWanted) {
        while (stillWanted.getAsBoolean()) {
            Blocking.sleep(APPROVAL_POLL);
            SdkAnswer answer = gateway.call(lease.token(), call, stillWanted);
            if (!answer.held()) {
                return answer;
            }
        }
        return SdkAnswer.failed("The run has ended.");
    }

    /** On this runner and in no slot, so a parent never waits for room that it is taking up itself. */
    private SdkAnswer runChild(ChildClaim claim, Slot slot, BooleanSupplier stillWanted) {
        while (stillWanted.getAsBoolean()) {
            try {
                Child child = untraced(() -> registry.claim(claim));
                if (child.lease() != null) {
                    carryOut(child.lease(), slot, stillWanted);
                    continue;
                }
                RunView run = requireNonNull(child.run());
                if (run.status().isFinal()) {
                    return new SdkAnswer(
                            run.output(),
                            run.error() == null
                                    ? null
                                    : "The run %s did not succeed. %s"
                                            .formatted(
                                                    claim.runId(), run.error().message()),
                            false,
                            claim.runId());
                }
            } catch (QbashException failure) {
                if (!failure.code().isOutage()) {
                    return new SdkAnswer(null, failure.getMessage(), false, claim.runId());
                }
            }
            Blocking.sleep(CHILD_POLL);
        }
        return SdkAnswer.failed("The run has ended.");
    }

    /** A wait of a day must not add a span to its trace each second. */
    private static <T> T untraced(Supplier<T> polling) {
        return CurrentSpan.within(Traceparent.muted(CurrentSpan.get()), polling);
    }
}
