package qbash.token.signin;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.common.credential.SignInMessages.Founding;
import qbash.common.credential.SignInMessages.Link;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;

@Path("/internal/passwords")
@CalledBy(Service.REGISTRY)
@RunOnVirtualThread
public class PasswordResource {
    private final Links links;
    private final Passwords passwords;

    PasswordResource(Links links, Passwords passwords) {
        this.links = links;
        this.passwords = passwords;
    }

    @POST
    @Path("/links")
    public Link createLink(Caller member) {
        return links.create(member);
    }

    @POST
    @Path("/extend")
    public void extend(Founding founding) {
        UUID personId = founding.founder().personId();
        Optional.ofNullable(passwords.hashes(personId).get(founding.founder().organizationId()))
                .ifPresent(hash -> passwords.set(personId, List.of(founding.newOrganizationId()), hash));
    }
}
