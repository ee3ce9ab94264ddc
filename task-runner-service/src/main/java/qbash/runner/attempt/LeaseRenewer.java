package qbash.runner.attempt;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.Attempt;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.LeaseMessages.Renew;
import qbash.contracts.run.Step;
import qbash.runner.backend.RegistryClient;

/** Renews one attempt's lease, and with that hands in its steps and hears whether to stop. */
final class LeaseRenewer {
    /** Renewals also bring requests to stop, so they come more often than a long lease would need. */
    private static final Duration MAX_INTERVAL = Duration.ofSeconds(2);

    private static final Duration WITH_NEW_STEPS = Duration.ofMillis(500);

    private final Attempt attempt;
    private final long interval;
    private final RegistryClient registry;
    private final StepRecorder steps;
    private final Execution execution;
    private long renewed = System.nanoTime();

    /** While the registry is silent, steps go out once and not with every renewal. */
    private volatile boolean sendingSteps;

    private volatile boolean resumable;

    LeaseRenewer(Lease lease, RegistryClient registry, StepRecorder steps, Execution execution) {
        this.attempt = lease.attempt();
        this.interval = Math.min(lease.period().dividedBy(3).toNanos(), MAX_INTERVAL.toNanos());
        this.registry = registry;
        this.steps = steps;
        this.execution = execution;
    }

    /** For the report of the end, which may have to wait for room in the registry for longer than a lease lasts. */
    void renewDuring(Runnable work) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        Thread.startVirtualThread(() -> {
            while (!done.copy()
                    .completeOnTimeout(false, interval, TimeUnit.NANOSECONDS)
                    .join()) {
                var _ = registry.renew(new Renew(attempt, List.of()));
            }
        });
        try {
            work.run();
        } finally {
            done.complete(true);
        }
    }

    /** While the registry is down the script goes on: no lease runs out then, and no write gets through. */
    void renewIfDue() {
        long since = System.nanoTime() - renewed;
        List<Step> news = sendingSteps || since < WITH_NEW_STEPS.toNanos() ? List.of() : steps.unsent();
        if (since < interval && news.isEmpty()) {
            return;
        }
        renewed += since;
        sendingSteps |= !news.isEmpty();
        registry.renew(new Renew(attempt, news)).onComplete(reply -> {
            ErrorCode failure = reply.succeeded()
                    ? null
                    : QbashException.from(reply.cause()).code();
            if (!news.isEmpty()) {
                // Steps that are refused must not cost the lease.
                steps.confirm(failure == null || !failure.isTemporary() ? news : List.of());
                sendingSteps = false;
            }
            resumable = reply.succeeded() && reply.result().resumable();
            if (reply.succeeded() && reply.result().stop()) {
                execution.end(AttemptResult.STOPPED);
            } else if (failure == ErrorCode.LEASE_LOST) {
                execution.end(AttemptResult.LOST);
            }
        });
    }

    /** As of the last renewal. */
    boolean isResumable() {
        return resumable;
    }
}
