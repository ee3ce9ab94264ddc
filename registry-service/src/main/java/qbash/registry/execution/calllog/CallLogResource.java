package qbash.registry.execution.calllog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import qbash.contracts.json.Results;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.shared.api.Paging;

@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class CallLogResource {
    private static final String SERVER = "/servers/{server}/calls";
    private static final String OFFICIAL = "/official-server/calls";

    private final CallLogService log;
    private final ResourceCallService resourceCalls;

    CallLogResource(CallLogService log, ResourceCallService resourceCalls) {
        this.log = log;
        this.resourceCalls = resourceCalls;
    }

    @GET
    @Path(SERVER)
    public Results<CallLogService.Call> list(
            @HeaderParam(Caller.HEADER) Caller caller, @BeanParam CallFilter filter, @BeanParam Paging paging) {
        return log.list(caller, filter, paging);
    }

    @GET
    @Path(SERVER + "/series")
    public Results<CallLogRepository.Period> series(
            @HeaderParam(Caller.HEADER) Caller caller,
            @BeanParam CallFilter filter,
            @QueryParam("minutes") @DefaultValue("60") int minutes) {
        return Results.all(log.series(caller, filter, minutes));
    }

    @GET
    @Path(SERVER + "/stats")
    public Results<CallLogRepository.ToolStats> stats(
            @HeaderParam(Caller.HEADER) Caller caller, @BeanParam CallFilter filter) {
        return Results.all(log.stats(caller, filter));
    }

    @GET
    @Path(OFFICIAL)
    public Results<CallLogService.Call> listOfficial(
            @HeaderParam(Caller.HEADER) Caller caller, @BeanParam CallFilter filter, @BeanParam Paging paging) {
        return list(caller, filter, paging);
    }

    @GET
    @Path(OFFICIAL + "/series")
    public Results<CallLogRepository.Period> seriesOfOfficial(
            @HeaderParam(Caller.HEADER) Caller caller,
            @BeanParam CallFilter filter,
            @QueryParam("minutes") @DefaultValue("60") int minutes) {
        return series(caller, filter, minutes);
    }

    @GET
    @Path(OFFICIAL + "/stats")
    public Results<CallLogRepository.ToolStats> statsOfOfficial(
            @HeaderParam(Caller.HEADER) Caller caller, @BeanParam CallFilter filter) {
        return stats(caller, filter);
    }

    @GET
    @Path("/accounts/{account}/queries")
    public Results<ObjectNode> listQueries(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("account") String account, @BeanParam Paging paging) {
        return resourceCalls.list(caller, ResourceKind.ACCOUNT, account, paging);
    }

    @GET
    @Path("/guardrails/{guardrail}/calls")
    public Results<ObjectNode> listOfGuardrail(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("guardrail") String guardrail,
            @BeanParam Paging paging) {
        return resourceCalls.list(caller, ResourceKind.GUARDRAIL, guardrail, paging);
    }
}
