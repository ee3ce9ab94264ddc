package qbash.registry.catalog.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Results;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.api.RequestValidator;

@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class AppResource {
    private final AppService apps;

    AppResource(AppService apps) {
        this.apps = apps;
    }

    @GET
    @Path("/apps/{app}/page")
    public AppService.Page page(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("app") String app,
            @QueryParam("draft") boolean draft) {
        return apps.page(caller, app, draft);
    }

    @POST
    @Path("/apps/{app}/page-errors")
    public void addPageError(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("app") String app, byte[] body) {
        apps.addPageError(caller, app, RequestValidator.read(body, AppService.PageError.class));
    }

    @POST
    @Path("/apps/{app}/publish")
    public ObjectNode publish(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("app") String app,
            @QueryParam("expected_revision") @Nullable Integer expected) {
        return apps.publish(caller, app, expected);
    }

    @DELETE
    @Path("/apps/{app}/draft")
    public ObjectNode discardDraft(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("app") String app) {
        return apps.discardDraft(caller, app);
    }

    @GET
    @Path("/apps/{app}/revisions")
    public Results<AppService.Entry> revisions(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("app") String app, @BeanParam Paging paging) {
        return apps.revisions(caller, app, paging);
    }

    @GET
    @Path("/apps/{app}/revisions/{number}/diff")
    public AppService.Diff diff(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("app") String app, @PathParam("number") int number) {
        return apps.diff(caller, app, number);
    }

    @POST
    @Path("/apps/{app}/revisions/{number}/restore")
    public ObjectNode restore(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("app") String app,
            @PathParam("number") int number,
            @QueryParam("draft") boolean asDraft) {
        return apps.restore(caller, app, number, asDraft);
    }
}
