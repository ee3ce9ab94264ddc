package qbash.registry.signin;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import org.jboss.resteasy.reactive.ResponseStatus;
import qbash.common.credential.Limits;
import qbash.common.credential.SignInMessages.Link;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.json.Json;
import qbash.registry.audit.AuditEvent;
import qbash.registry.audit.AuditTrail;
import qbash.registry.backend.TokenServiceClient;
import qbash.registry.organization.Members;
import qbash.registry.organization.Profile;
import qbash.registry.organization.Roster;
import qbash.registry.resource.Reference;

/** One-time links with which a member chooses a password: invitations and resets alike. */
@Path("/api/v1/members/{member}/sign-in-link")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class LinkResource {
    private final Members members;
    private final TokenServiceClient tokenService;
    private final AuditTrail trail;

    LinkResource(Members members, TokenServiceClient tokenService, AuditTrail trail) {
        this.members = members;
        this.tokenService = tokenService;
        this.trail = trail;
    }

    @POST
    @ResponseStatus(201)
    @Transactional
    public Link create(
            @HeaderParam(Caller.HEADER) Caller caller,
            @HeaderParam(Limits.HEADER) Limits limits,
            @PathParam("member") String reference) {
        Roster roster = members.roster(caller);
        Profile member = roster.require(reference);
        roster.reader().requireAdministrator();
        if (!limits.equals(Limits.NONE)) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "A password has no scopes and no end, so a key that has either cannot make this link.");
        }
        // Whoever uses the first administrator's link also chooses their address, which holds in every organization.
        if (member.serviceAccount() || (member.email() == null && !member.id().equals(caller.personId()))) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST, "%s has no email address to sign in with.".formatted(member.handle()));
        }
        trail.record(
                roster.reader(),
                AuditEvent.of(
                        AuditEvent.Action.CREATED,
                        new Reference("sign_in_link", member.handle(), member.id()),
                        Json.object()));
        return tokenService.createLink(new Caller(caller.organizationId(), member.id()));
    }
}
