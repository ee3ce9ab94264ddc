package qbash.token.signin;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import qbash.common.credential.SignInMessages.Link;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;

@Path("/internal/passwords")
@CalledBy(Service.REGISTRY)
@RunOnVirtualThread
public class PasswordResource {
    private final Links links;

    PasswordResource(Links links) {
        this.links = links;
    }

    @POST
    @Path("/links")
    public Link createLink(Caller member) {
        return links.create(member);
    }
}
