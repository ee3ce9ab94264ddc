package qbash.registry.identity.token;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.UUID;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.TokenLimits;
import qbash.contracts.credential.TokenLineage;
import qbash.contracts.credential.TokenMessages.Lookup;
import qbash.contracts.credential.Tokens;
import qbash.contracts.json.Results;
import qbash.contracts.service.CalledBy;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.shared.api.RequestValidator;

/** Server tokens and platform keys. */
@Path("/api/v1/tokens")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class TokenResource {
    record TokenValue(String token) {}

    private final AccessTokenService tokens;

    TokenResource(AccessTokenService tokens) {
        this.tokens = tokens;
    }

    @POST
    @ResponseStatus(201)
    public AccessTokenService.Created create(
            @HeaderParam(Caller.HEADER) Caller caller,
            @HeaderParam(TokenLimits.HEADER) TokenLimits limits,
            @HeaderParam(TokenLineage.HEADER) TokenLineage lineage,
            byte[] body) {
        return tokens.create(caller, limits, lineage, RequestValidator.read(body, AccessTokenService.NewToken.class));
    }

    @GET
    public Results<AccessTokenService.Token> list(
            @HeaderParam(Caller.HEADER) Caller caller,
            @QueryParam("server") @Nullable String server,
            @QueryParam("task") @Nullable String task) {
        return Results.all(tokens.list(caller, server, task));
    }

    @DELETE
    @Path("/{id}")
    public void revoke(
            @HeaderParam(Caller.HEADER) Caller caller,
            @PathParam("id") UUID id,
            @QueryParam("keep_descendants") boolean keepDescendants) {
        tokens.revoke(caller, new Lookup(caller.organizationId(), id, null), keepDescendants);
    }

    /** The token goes in the body, since URLs get logged. */
    @POST
    @Path("/revoke")
    public void revokeByValue(
            @HeaderParam(Caller.HEADER) Caller caller,
            @QueryParam("keep_descendants") boolean keepDescendants,
            byte[] body) {
        tokens.revoke(
                caller,
                new Lookup(
                        caller.organizationId(),
                        null,
                        Tokens.hash(
                                RequestValidator.read(body, TokenValue.class).token())),
                keepDescendants);
    }
}
