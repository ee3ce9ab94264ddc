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
import qbash.registry.organization.Members;
import qbash.registry.organization.Profile;
import qbash.registry.organization.Roster;

@Path("/api/v1/members/{member}/sign-in-link")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class LinkResource {
    private final Members members;
    private final SignInLinks links;

    LinkResource(Members members, SignInLinks links) {
        this.members = members;
        this.links = links;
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
        return links.issue(caller.organizationId(), member, caller.personId());
    }
}
