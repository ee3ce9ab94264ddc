package qbash.registry.identity.token;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;
import qbash.contracts.packages.Consent;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.identity.organization.MemberRepository;

/** What a new token for a server or a task would be allowed, for whoever is about to make one. */
@Path("/api/v1")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class OwnAccessResource {
    record Shown(List<Consent.Use> uses, String digest) {}

    private final MemberRepository members;
    private final ServerDirectory servers;

    OwnAccessResource(MemberRepository members, ServerDirectory servers) {
        this.members = members;
        this.servers = servers;
    }

    @GET
    @Path("/servers/{server}/own-access")
    @Transactional
    public Shown get(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("server") String reference) {
        return show(caller, servers.require(members.require(caller), reference));
    }

    @GET
    @Path("/tasks/{task}/own-access")
    @Transactional
    public Shown ofTask(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("task") String reference) {
        return show(caller, servers.requireTask(members.require(caller), reference));
    }

    private Shown show(Caller caller, ServerDirectory.Entry opened) {
        Consent consent = servers.consentFor(caller.organizationId(), opened.id());
        return new Shown(consent.uses(), consent.digest());
    }
}
