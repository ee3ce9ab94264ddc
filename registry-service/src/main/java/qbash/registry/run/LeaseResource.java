package qbash.registry.run;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.run.Attempt;
import qbash.common.run.LeaseMessages.Claim;
import qbash.common.run.LeaseMessages.Finish;
import qbash.common.run.LeaseMessages.Lease;
import qbash.common.run.LeaseMessages.Renewal;

/** All that a runner's key can do. */
@Path("/internal/leases")
@CalledBy(Service.RUNNER)
@RunOnVirtualThread
public class LeaseResource {
    private final RunLife life;
    private final RunRepository runs;

    LeaseResource(RunLife life, RunRepository runs) {
        this.life = life;
        this.runs = runs;
    }

    /** Answers 204 when there is nothing to claim. */
    @POST
    @Path("/claim")
    public @Nullable Lease claim(Claim request) {
        return (request.runId() == null ? claimNextDue() : life.claim(request.runId())).orElse(null);
    }

    @POST
    @Path("/renew")
    public Renewal renew(Attempt attempt) {
        return life.renew(attempt);
    }

    @POST
    @Path("/finish")
    public void finish(Finish report) {
        life.finish(report);
    }

    /** A claim is lost only to another runner's, so each round sees a different run. */
    private Optional<Lease> claimNextDue() {
        for (Optional<UUID> due = runs.nextDue(); due.isPresent(); due = runs.nextDue()) {
            Optional<Lease> lease = life.claim(due.get());
            if (lease.isPresent()) {
                return lease;
            }
        }
        return Optional.empty();
    }
}
