package qbash.registry.run;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.UUID;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.run.LogPage;
import qbash.common.run.RunView;

/** Following and stopping a run. Starting one is a call, so that route is the gateway's own. */
@Path("/api/v1/runs/{id}")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class RunResource {
    private final RunReader reader;
    private final RunLife life;

    RunResource(RunReader reader, RunLife life) {
        this.reader = reader;
        this.life = life;
    }

    @GET
    public RunView get(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("id") UUID id,
            @QueryParam("output") @DefaultValue("true") boolean withOutput) {
        return reader.view(caller, id, withOutput);
    }

    @GET
    @Path("/logs")
    public LogPage logs(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id, @QueryParam("after") int after) {
        return reader.logs(caller, id, after);
    }

    @POST
    @Path("/stop")
    public RunView stop(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id) {
        life.stop(reader.find(caller, id).id());
        return reader.view(caller, id, true);
    }
}
