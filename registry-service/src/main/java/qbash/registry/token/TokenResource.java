package qbash.registry.token;

import static java.util.Objects.requireNonNullElse;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.credential.TokenMessages.Issue;
import qbash.common.credential.TokenMessages.Issued;
import qbash.common.credential.TokenMessages.Reach;
import qbash.common.credential.TokenMessages.Revoke;
import qbash.common.credential.TokenMessages.Summary;
import qbash.common.credential.Tokens;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.json.RequestSchema;
import qbash.common.json.Results;
import qbash.common.text.StoredText;
import qbash.registry.backend.TokenServiceClient;
import qbash.registry.organization.Member;
import qbash.registry.organization.Members;
import qbash.registry.resource.Permission;
import qbash.registry.server.Server;
import qbash.registry.server.Servers;

/** Server tokens and platform keys. People manage their own; administrators, the organization's. */
@Path("/api/v1/tokens")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class TokenResource {
    record Create(@Nullable String server, @Nullable String name) {}

    record RevokeByValue(String token) {}

    private static final RequestSchema<Create> CREATE = new RequestSchema<>(Create.class, """
            {"type": "object", "additionalProperties": false,
             "properties": {"server": {"type": "string"}, "name": {"type": "string", "maxLength": 200}}}
            """);
    private static final RequestSchema<RevokeByValue> REVOKE = new RequestSchema<>(RevokeByValue.class, """
            {"type": "object", "required": ["token"], "additionalProperties": false,
             "properties": {"token": {"type": "string"}}}
            """);

    private final Members members;
    private final Servers servers;
    private final TokenServiceClient tokenService;

    TokenResource(Members members, Servers servers, TokenServiceClient tokenService) {
        this.members = members;
        this.servers = servers;
        this.tokenService = tokenService;
    }

    @POST
    public Issued create(@HeaderParam(Caller.HEADER) Caller caller, byte[] body) {
        Member member = members.require(caller);
        Create request = CREATE.read(body);
        UUID serverId = request.server() == null ? null : usableServer(member, request.server());
        return tokenService.issue(
                new Issue(caller, serverId, StoredText.clean(requireNonNullElse(request.name(), ""))));
    }

    @GET
    public Results<Summary> list(@HeaderParam(Caller.HEADER) Caller caller) {
        return new Results<>(tokenService.list(reach(caller)));
    }

    @DELETE
    @Path("/{id}")
    public void revoke(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("id") UUID id) {
        tokenService.revoke(new Revoke(reach(caller), id, null));
    }

    /** The token goes in the body, since URLs get logged. */
    @POST
    @Path("/revoke")
    public void revokeByValue(@HeaderParam(Caller.HEADER) Caller caller, byte[] body) {
        tokenService.revoke(
                new Revoke(reach(caller), null, Tokens.hash(REVOKE.read(body).token())));
    }

    private UUID usableServer(Member member, String slug) {
        return servers.bySlug(slug)
                .filter(server -> server.allows(member, Permission.USE))
                .map(Server::id)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND, "There is no server '" + slug + "' that you can connect to."));
    }

    private Reach reach(Caller caller) {
        Member member = members.require(caller);
        return new Reach(member.organizationId(), member.isAdministrator() ? null : member.personId());
    }
}
