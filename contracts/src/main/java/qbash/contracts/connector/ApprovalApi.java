package qbash.contracts.connector;

import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Optional;
import qbash.contracts.connector.ApprovalMessages.Approved;
import qbash.contracts.connector.ApprovalMessages.Hold;
import qbash.contracts.connector.ApprovalMessages.Settled;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Idempotent;
import qbash.contracts.service.ServedBy;
import qbash.contracts.service.Service;

/** Calls that wait for a person, as the pipeline sees them. */
@ServedBy(Service.REGISTRY)
@Path("/internal/approvals")
@CalledBy(Service.GATEWAY)
@Idempotent
public interface ApprovalApi {
    @POST
    CallExecution hold(Hold held);

    @POST
    @Path("/find")
    Optional<CallExecution> find(CallExecution.Key key);

    @POST
    @Path("/cancel")
    Optional<CallExecution> cancel(CallExecution.Key key);

    @POST
    @Path("/claim")
    List<Approved> claim();

    @POST
    @Path("/settle")
    void settle(Settled settled);

    /** Before an approved call that no upstream makes. It throws if the call has begun before. */
    @POST
    @Path("/starts")
    void start(ApprovalMessages.ApprovalId approved);
}
