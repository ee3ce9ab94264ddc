package qbash.common.run;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.json.JsonText;

/** What a runner and the registry say to each other. */
public final class LeaseMessages {
    private LeaseMessages() {}

    /** Asks for one run, or with no id for whichever is due next. */
    public record Claim(@Nullable UUID runId) {}

    /** Everything needed for one attempt. The token lets the runner call the gateway for this attempt alone. */
    public record Lease(
            Attempt attempt,
            UUID organizationId,
            String token,
            Duration period,
            String script,
            JsonText inputs,
            Duration timeout) {
        @Override
        public String toString() {
            return "the lease of " + attempt;
        }
    }

    public record Renewal(boolean stop) {}

    public record Finish(Attempt attempt, Ending ending, int logLines) {}
}
