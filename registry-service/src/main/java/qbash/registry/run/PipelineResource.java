package qbash.registry.run;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.run.RunMessages;
import qbash.common.run.RunView;

/** What the gateway's pipeline does to runs. */
@Path("/internal/runs")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class PipelineResource {
    private final RunLife life;
    private final RunRepository runs;

    PipelineResource(RunLife life, RunRepository runs) {
        this.life = life;
        this.runs = runs;
    }

    @POST
    public RunView start(RunMessages.Start request) {
        return life.start(request);
    }

    @POST
    @Path("/writes")
    public void allowWrite(RunMessages.Write write) {
        life.allowWrite(write);
    }

    @POST
    @Path("/finished")
    public RunMessages.RunIds finishedAmong(RunMessages.RunIds awaited) {
        return new RunMessages.RunIds(runs.finishedAmong(awaited.ids()));
    }
}
