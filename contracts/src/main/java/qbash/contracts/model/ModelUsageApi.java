package qbash.contracts.model;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;

/** Counts the tokens that models have read and written. */
@ServedBy(Service.REGISTRY)
@Path("/internal/usage")
@CalledBy(Service.TOKEN)
public interface ModelUsageApi {
    @POST
    void add(Chat.Spending spent);

    /** Refuses if the caller's organization has reached its cap. */
    @POST
    @Path("/room")
    @Idempotent
    void requireRoom(Caller caller);
}
