package qbash.registry.member;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.common.credential.Limits;
import qbash.common.credential.TokenMessages.Issued;
import qbash.common.credential.TokenMessages.OperatorKey;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.organization.Organizations;
import qbash.registry.organization.Roster;
import qbash.registry.token.AccessTokens;

/** How an installation gets its first credential, and how its operator lets in someone who has none. */
@Path("/internal/operator")
@CalledBy(Service.OPERATOR)
@RunOnVirtualThread
public class OperatorResource {

    private final Members members;
    private final Organizations organizations;
    private final AccessTokens tokens;

    OperatorResource(Members members, Organizations organizations, AccessTokens tokens) {
        this.members = members;
        this.organizations = organizations;
        this.tokens = tokens;
    }

    @POST
    @Path("/keys")
    @Transactional
    public Issued issueKey(OperatorKey request) {
        Roster roster = members.roster(
                request.organization() == null
                        ? organizations.firstAdministrator()
                        : organizations.administratorOf(request.organization()));
        Member owner = request.member() == null
                ? roster.reader()
                : roster.member(roster.require(request.member()).id()).orElseThrow();
        return tokens.issueKey(owner, null, "From the operator", Limits.NONE);
    }
}
