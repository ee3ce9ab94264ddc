package qbash.runner.attempt;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.event.RunEvent;
import qbash.common.run.Attempt;
import qbash.common.run.Ending;
import qbash.common.run.LeaseMessages.Finish;
import qbash.common.run.LeaseMessages.Lease;
import qbash.runner.RunnerSettings;
import qbash.runner.backend.GatewayClient;
import qbash.runner.backend.RegistryClient;
import qbash.runner.backend.RunEvents;
import qbash.runner.sandbox.Sandbox;
import qbash.runner.sandbox.TaskProcess;

/** Carries out attempts: starts the script, watches its limits, keeps its lease, and reports how it ended. */
@Singleton
public class Attempts {
    private static final Logger LOG = Logger.getLogger(Attempts.class);
    /** How often log lines go out and limits are checked. */
    private static final Duration TICK = Duration.ofMillis(100);
    /** Renewals also bring requests to stop, so they come more often than a long lease would need. */
    private static final Duration MAX_RENEWAL_INTERVAL = Duration.ofSeconds(2);

    private final Sandbox sandbox;
    private final RegistryClient registry;
    private final GatewayClient gateway;
    private final RunEvents events;
    private final RunnerSettings settings;
    private volatile boolean abandoning;

    Attempts(
            Sandbox sandbox,
            RegistryClient registry,
            GatewayClient gateway,
            RunEvents events,
            RunnerSettings settings) {
        this.sandbox = sandbox;
        this.registry = registry;
        this.gateway = gateway;
        this.events = events;
        this.settings = settings;
    }

    public void carryOut(Lease lease) {
        Attempt attempt = lease.attempt();
        Consumer<RunEvent> publish = event -> events.publish(lease.organizationId(), event);
        AttemptLog log = new AttemptLog(
                attempt, settings.maxLogLines(), (int) settings.maxLogLineSize().asLongValue(), publish::accept);
        publish.accept(new RunEvent.AttemptStarted(attempt.runId(), attempt.number()));
        if (attempt.number() > 1) {
            log.add("The run lost its runner, and starts again as attempt %d.".formatted(attempt.number()));
        }
        Ending ending = execute(lease, log);
        int lines = log.flush();
        report(new Finish(attempt, ending, lines));
        publish.accept(new RunEvent.AttemptEnded(attempt.runId(), attempt.number(), ending.kind()));
    }

    /** Ends every attempt as lost, so that the registry need not wait for their leases to run out. */
    public void abandonAll() {
        abandoning = true;
    }

    private void report(Finish report) {
        try {
            registry.finish(report);
        } catch (QbashException refusal) {
            if (refusal.code() == ErrorCode.LEASE_LOST || report.ending().output() == null) {
                LOG.infof("The end of %s was not accepted. %s", report.attempt(), refusal.getMessage());
                return;
            }
            // Left unreported, a run that has ended would wait out its lease and then run again.
            Ending unstored = Ending.error(
                    refusal.code(), "The task ended, but its output cannot be stored. " + refusal.getMessage());
            report(new Finish(report.attempt(), unstored, report.logLines()));
        }
    }

    private Ending execute(Lease lease, AttemptLog log) {
        try (TaskProcess process = sandbox.start(lease.script(), lease.inputs())) {
            return watch(
                    lease,
                    process,
                    log,
                    new Execution(process, log, (call, stillWanted) -> gateway.call(lease.token(), call, stillWanted)));
        } catch (QbashException refusal) {
            return Ending.error(refusal.code(), refusal.getMessage());
        } catch (IOException e) {
            LOG.errorf(e, "No process could be started for %s", lease.attempt());
            return Ending.LOST;
        }
    }

    private Ending watch(Lease lease, TaskProcess process, AttemptLog log, Execution execution) {
        long interval = Math.min(lease.period().dividedBy(3).toNanos(), MAX_RENEWAL_INTERVAL.toNanos());
        long began = System.nanoTime();
        long renewed = began;
        while (true) {
            Optional<Ending> ending = execution.await(TICK);
            if (ending.isPresent()) {
                return ending.get();
            }
            log.flush();
            process.excess().ifPresent(excess -> execution.end(Ending.error(ErrorCode.LIMIT_EXCEEDED, excess)));
            long now = System.nanoTime();
            if (now - began > lease.timeout().toNanos()) {
                execution.end(Ending.timeout(lease.timeout()));
            } else if (abandoning) {
                execution.end(Ending.LOST);
            } else if (now - renewed > interval) {
                renewed = now;
                renew(lease.attempt(), execution);
            }
        }
    }

    /** While the registry is down the script goes on: no lease runs out then, and no write gets through. */
    private void renew(Attempt attempt, Execution execution) {
        registry.renew(attempt).onComplete(reply -> {
            if (reply.succeeded() && reply.result().stop()) {
                execution.end(Ending.STOPPED);
            } else if (reply.failed() && QbashException.from(reply.cause()).code() == ErrorCode.LEASE_LOST) {
                execution.end(Ending.LOST);
            }
        });
    }
}
