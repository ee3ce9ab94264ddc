package qbash.memory;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.memory.document.Documents;
import qbash.memory.document.FolderKey;

@Path("/internal/folders")
@CalledBy(Service.REGISTRY)
@RunOnVirtualThread
public class FolderResource {
    private final Documents documents;

    FolderResource(Documents documents) {
        this.documents = documents;
    }

    /** For a folder that the registry has deleted. */
    @POST
    @Path("/erase")
    public void erase(FolderKey folder) {
        documents.erase(folder);
    }
}
