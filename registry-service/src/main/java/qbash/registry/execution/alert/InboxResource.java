package qbash.registry.execution.alert;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.UUID;
import qbash.contracts.json.Results;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.api.RequestValidator;

@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class InboxResource {
    record EntryIds(List<UUID> ids) {}

    private final InboxRepository inbox;
    private final InboxService service;
    private final MemberRepository members;

    InboxResource(InboxRepository inbox, InboxService service, MemberRepository members) {
        this.inbox = inbox;
        this.service = service;
        this.members = members;
    }

    @GET
    @Path("/inbox")
    public Results<InboxRepository.Entry> list(
            @HeaderParam(Caller.HEADER) Caller caller,
            @QueryParam("include_read") boolean withRead,
            @BeanParam Paging paging) {
        return service.list(members.require(caller), withRead, paging);
    }

    @POST
    @Path("/inbox/read")
    public void markRead(@HeaderParam(Caller.HEADER) Caller caller, byte[] body) {
        List<UUID> ids = RequestValidator.read(body, EntryIds.class).ids();
        inbox.markRead(members.require(caller), ids);
    }
}
