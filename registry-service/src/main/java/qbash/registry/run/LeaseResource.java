package qbash.registry.run;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.run.LeaseMessages.Child;
import qbash.common.run.LeaseMessages.ChildClaim;
import qbash.common.run.LeaseMessages.Claim;
import qbash.common.run.LeaseMessages.Finish;
import qbash.common.run.LeaseMessages.Lease;
import qbash.common.run.LeaseMessages.Renew;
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
    public Renewal renew(Renew request) {
        return life.renew(request);
    }

    @POST
    @Path("/child")
    public Child claimChild(ChildClaim request) {
        return life.claim(request);
    }

    @POST
    @Path("/finish")
    public void finish(Finish report) {
        life.finish(report);
    }

    /** A claim is lost only to another runner's, so each round sees a different run. */
    private Optional<Lease> claimNextDue() {
        for (Optional<UUID> due = runs.nextDue(Instant.now()); due.isPresent(); due = runs.nextDue(Instant.now())) {
            Optional<Lease> lease = life.claim(due.get());
            if (lease.isPresent()) {
                return lease;
            }
        }
        return Optional.empty();
    }
}
