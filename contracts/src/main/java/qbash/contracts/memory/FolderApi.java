package qbash.contracts.memory;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.StreamingOutput;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;
import qbash.contracts.service.Timeout;

/** What is done to a folder or a graph as a whole. */
@ServedBy(Service.MEMORY)
@Path("/internal/folders")
@Idempotent
public interface FolderApi {
    @POST
    @Path("/notices")
    @CalledBy(Service.REGISTRY)
    void applyNotice(FolderNotice notice);

    /** A graph has a new definition, or is gone. */
    record GraphNotice(GraphKey graph, boolean deleted) {}

    @POST
    @Path("/graph-notices")
    @CalledBy(Service.REGISTRY)
    void applyGraphNotice(GraphNotice notice);

    @POST
    @Path("/export")
    @CalledBy(Service.GATEWAY)
    @Produces("application/zip")
    @Timeout(seconds = 100)
    StreamingOutput export(FolderKey folder);
}
