package qbash.registry.catalog.task;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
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

@Path("/api/v1/tasks/{task}/revisions")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class RevisionResource {
    private final RevisionService revisions;
    private final PublicationService publications;

    RevisionResource(RevisionService revisions, PublicationService publications) {
        this.revisions = revisions;
        this.publications = publications;
    }

    @GET
    public Results<RevisionService.Entry> list(
            @HeaderParam(Caller.HEADER) Caller caller, @PathParam("task") String task, @BeanParam Paging paging) {
        return revisions.list(caller, task, paging);
    }

    @GET
    @Path("/{number}")
    public ObjectNode get(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("task") String task,
            @PathParam("number") int number) {
        return revisions.get(caller, task, number);
    }

    @GET
    @Path("/{number}/diff")
    public RevisionService.Diff diff(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("task") String task,
            @PathParam("number") int number,
            @QueryParam("from") @Nullable Integer from) {
        return revisions.diff(caller, task, from, number);
    }

    @POST
    @Path("/{number}/restore")
    public ObjectNode restore(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("task") String task,
            @PathParam("number") int number,
            @QueryParam("draft") boolean asDraft,
            @QueryParam("dry_run") boolean dryRun) {
        return publications.restore(caller, task, number, asDraft, dryRun);
    }
}
