package qbash.registry.execution.run;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.JsonText;
import qbash.contracts.json.Results;
import qbash.contracts.run.LogPage;
import qbash.contracts.run.OutputRange;
import qbash.contracts.run.RunStatus;
import qbash.contracts.run.RunView;
import qbash.contracts.run.Step;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.api.RequestValidator;

/** Finding, following and stopping runs. Starting one is a call, so that route is the gateway's own. */
@Path("/api/v1/runs")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class RunResource {
    private final RunAccess access;
    private final RunHistory history;
    private final RunReader reader;
    private final RunStepRepository steps;
    private final RunLifecycle lifecycle;

    RunResource(
            RunAccess access, RunHistory history, RunReader reader, RunStepRepository steps, RunLifecycle lifecycle) {
        this.access = access;
        this.history = history;
        this.reader = reader;
        this.steps = steps;
        this.lifecycle = lifecycle;
    }

    @GET
    public Results<RunView> list(
            @HeaderParam(Caller.HEADER) Caller caller,
            @QueryParam("task") @Nullable String task,
            @QueryParam("status") @Nullable String status,
            @QueryParam("started_by") @Nullable String startedBy,
            @QueryParam("until") @Nullable String until,
            @BeanParam Paging paging) {
        return history.list(
                caller,
                new RunHistory.Search(
                        task,
                        status == null ? List.of() : List.of(RunStatus.valueOf(status.toUpperCase(Locale.ROOT))),
                        startedBy,
                        until == null ? null : RequestValidator.time("until", until)),
                paging);
    }

    @GET
    @Path("/{id}")
    public RunView get(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("id") UUID id,
            @QueryParam("output") @DefaultValue("true") boolean withOutput,
            @HeaderParam(OutputRange.HEADER) @Nullable OutputRange range) {
        return range == null ? reader.view(caller, id, withOutput) : reader.view(caller, id, range);
    }

    @GET
    @Path("/{id}/inputs")
    public JsonText inputs(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id) {
        return reader.inputs(caller, id);
    }

    @GET
    @Path("/{id}/logs")
    public LogPage logs(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id, @QueryParam("after") int after) {
        return reader.logs(caller, id, after);
    }

    @GET
    @Path("/{id}/steps")
    public Results<RunStepRepository.View> steps(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("id") UUID id,
            @QueryParam("attempt") @Nullable Integer attempt,
            @QueryParam("status") @Nullable String status,
            @QueryParam("values") @DefaultValue("true") boolean withValues,
            @BeanParam Paging paging) {
        Run run = access.open(caller, id);
        Step.Status wanted = status == null ? null : Step.Status.valueOf(status.toUpperCase(Locale.ROOT));
        RunStepRepository.Detail detail = access.detail(caller, run);
        return steps.read(
                run,
                RunStepRepository.Filter.all(
                        requireNonNullElse(attempt, run.attempt().number()), wanted),
                withValues ? detail : detail.withoutValues(),
                paging);
    }

    @POST
    @Path("/{id}/stop")
    public RunView stop(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id) {
        lifecycle.stop(access.find(caller, id).id());
        return reader.view(caller, id, true);
    }
}
