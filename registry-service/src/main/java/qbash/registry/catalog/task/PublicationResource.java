package qbash.registry.catalog.task;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;

@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class PublicationResource {

    private final PublicationService publications;

    PublicationResource(PublicationService publications) {
        this.publications = publications;
    }

    @POST
    @Path("/tasks/{task}/publish")
    public ObjectNode publish(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("task") String task,
            @QueryParam("expected_revision") @Nullable Integer expected,
            @QueryParam("skip_tests") boolean skipTests) {
        return publications.publish(caller, task, expected, skipTests);
    }

    @POST
    @Path("/tasks/{task}/rollback")
    public ObjectNode rollBack(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("task") String task) {
        return publications.rollBack(caller, task);
    }

    @DELETE
    @Path("/tasks/{task}/draft")
    public ObjectNode discardDraft(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("task") String task) {
        return publications.discardDraft(caller, task);
    }
}
