package qbash.contracts.memory;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;

/** Tells the memory service what a graph's owner has made of it. */
@ServedBy(Service.REGISTRY)
@Path("/internal/graph-definitions")
@CalledBy(Service.MEMORY)
@Idempotent
public interface GraphDefinitionApi {
    /**
     * A graph as it is now.
     *
     * @param folderIds those that its facts may cite, less any that whoever listed them can no longer read
     * @param proposer the member in whose name its model proposes facts, if it has one
     */
    record Definition(
            GraphSchema schema,
            boolean review,
            List<UUID> folderIds,
            @Nullable Caller proposer) {}

    @POST
    Optional<Definition> find(GraphKey graph);
}
