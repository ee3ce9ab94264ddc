package qbash.contracts.memory;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.contracts.operation.Source;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;

/** Tells the memory service what a folder follows, and with whose access. */
@ServedBy(Service.REGISTRY)
@Path("/internal/folder-sources")
@CalledBy(Service.MEMORY)
@Idempotent
public interface FolderSourceApi {
    /**
     * A source as it can be synced now.
     *
     * @param member whose access it takes, and who is the author of its changes
     * @param refusal why it cannot be synced, if so
     */
    record Plan(
            FolderSource source,
            Caller member,
            @Nullable Account account,
            @Nullable Instant nextAt,
            @Nullable String refusal) {}

    /** Its credential goes with the requests that are under its URL. */
    record Account(Source source, String url) {}

    /** A folder that is gone has none. */
    @POST
    List<Plan> list(FolderKey folder);
}
