package qbash.registry.token;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.common.credential.TokenMessages;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.registry.backend.TokenServiceClient;
import qbash.registry.organization.Members;

/** How an installation gets its first credential, and gets another if that one is lost. */
@Path("/internal/first-administrator")
@CalledBy(Service.OPERATOR)
@RunOnVirtualThread
public class FirstAdministratorResource {
    private final Members members;
    private final TokenServiceClient tokenService;

    FirstAdministratorResource(Members members, TokenServiceClient tokenService) {
        this.members = members;
        this.tokenService = tokenService;
    }

    @POST
    @Path("/keys")
    public TokenMessages.Issued issueKey() {
        return tokenService.issue(new TokenMessages.Issue(members.firstAdministrator(), null, "First administrator"));
    }
}
