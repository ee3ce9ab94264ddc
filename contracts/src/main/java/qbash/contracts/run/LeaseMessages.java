package qbash.contracts.run;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.guardrail.GuardrailSpec;
import qbash.contracts.model.ModelPlan;
import qbash.contracts.operation.Attempt;

/** What a runner and the registry say to each other. */
public final class LeaseMessages {
    private LeaseMessages() {}

    /**
     * Asks for one run, or with no id for whichever is due next.
     *
     * @param excluded those who have their share of this runner. The next run is none of theirs
     */
    public record Claim(@Nullable UUID runId, List<RunGroup> excluded) {
        public Claim(@Nullable UUID runId) {
            this(runId, List.of());
        }
    }

    /** Asks for a run that an attempt has started. Nobody else can claim it. */
    public record ChildClaim(Attempt parent, UUID runId) {}

    /** The lease if the child was due, and otherwise how it is doing. */
    public record Child(@Nullable Lease lease, @Nullable RunView run) {}

    /**
     * Everything needed for one attempt. The token lets the runner call the gateway for this attempt alone.
     *
     * @param notice the first line of a later attempt's log
     * @param traceparent the run's place in a trace
     */
    public record Lease(
            Attempt attempt,
            UUID organizationId,
            UUID memberId,
            @Nullable UUID taskId,
            String token,
            Duration period,
            Program program,
            ModelPlan plan,
            Duration timeout,
            DataLogging dataLogging,
            List<GuardrailSpec> guardrails,
            @Nullable String notice,
            @Nullable String traceparent) {
        public RunGroup group() {
            return new RunGroup(organizationId, memberId, taskId);
        }

        @Override
        public String toString() {
            return "the lease of " + attempt;
        }
    }

    /** It brings the steps that are new or have ended since the last. So does {@link Finish}. */
    public record Renew(Attempt attempt, List<Step> steps) {}

    /** It is {@code resumable} if another attempt could take over and repeat no write. */
    public record Renewal(boolean stop, boolean resumable) {}

    /** An attempt's end. {@code worked} is the time that it took, less its waits. */
    public record Finish(Attempt attempt, AttemptResult ending, int logLines, List<Step> steps, Duration worked) {}
}
