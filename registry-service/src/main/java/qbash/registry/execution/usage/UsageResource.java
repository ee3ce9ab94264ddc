package qbash.registry.execution.usage;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import qbash.contracts.json.Results;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;

@Path("/api/v1/usage")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class UsageResource {
    private final ModelUsageService usage;
    private final RunUsageService runs;
    private final CapService caps;

    UsageResource(ModelUsageService usage, RunUsageService runs, CapService caps) {
        this.usage = usage;
        this.runs = runs;
        this.caps = caps;
    }

    @GET
    public Results<ModelUsageService.Total> read(
            @HeaderParam(Caller.HEADER) Caller caller,
            @QueryParam("days") @DefaultValue("" + ModelUsageService.DEFAULT_DAYS) int days) {
        return Results.all(usage.read(caller, days));
    }

    @GET
    @Path("/runs")
    public Results<RunUsageService.Total> readRuns(
            @HeaderParam(Caller.HEADER) Caller caller,
            @QueryParam("days") @DefaultValue("" + ModelUsageService.DEFAULT_DAYS) int days,
            @QueryParam("by") @DefaultValue("task") String by) {
        return Results.all(runs.read(caller, days, by.equals("member")));
    }

    @GET
    @Path("/caps")
    public CapService.Standing readCaps(@HeaderParam(Caller.HEADER) Caller caller) {
        return caps.read(caller);
    }
}
