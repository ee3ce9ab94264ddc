package qbash.contracts.memory;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.contracts.operation.Invocation;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;
import qbash.contracts.service.Timeout;

/** Carries out a folder's or a graph's operations. The gateway has checked the caller's access and the arguments' form. */
@ServedBy(Service.MEMORY)
@Path("/internal/folder-operations")
@CalledBy(Service.GATEWAY)
@Timeout(seconds = 100)
public interface FolderOperationApi {
    @POST
    JsonNode invoke(Invocation call);

    /** The same, for the documents that are exported or imported with a task. The registry has checked the access. */
    @POST
    @Path("/transfers")
    @CalledBy(Service.REGISTRY)
    JsonNode transfer(Invocation call);
}
