package qbash.registry.filetools;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.UUID;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.json.Results;
import qbash.registry.file.StoredFile;

@Path("/api/v1/runs/{id}/files")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class RunFilesResource {
    private final FileAccess access;

    RunFilesResource(FileAccess access) {
        this.access = access;
    }

    @GET
    public Results<StoredFile.Reference> list(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id) {
        return access.ofRun(caller, id);
    }
}
