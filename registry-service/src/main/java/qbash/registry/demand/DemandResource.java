package qbash.registry.demand;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;

/** All that the autoscaler's key can do. */
@Path("/internal/runner-demand")
@CalledBy(Service.AUTOSCALER)
@RunOnVirtualThread
public class DemandResource {
    private final Demands demands;

    DemandResource(Demands demands) {
        this.demands = demands;
    }

    @GET
    public Demand read() {
        return demands.at(Instant.now());
    }
}
