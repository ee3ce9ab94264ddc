package qbash.registry.secret;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import qbash.common.credential.Connection;
import qbash.common.credential.ConnectorMessages;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.json.RequestSchema;
import qbash.registry.backend.TokenServiceClient;
import qbash.registry.organization.Changes;

@Path("/api/v1/secrets")
@CalledBy(Service.GATEWAY)
@RunOnVirtualThread
public class SecretResource {
    record Body(String value) {}

    private static final RequestSchema<Body> BODY = new RequestSchema<>(Body.class, """
            {"type": "object", "required": ["value"], "additionalProperties": false,
             "properties": {"value": {"type": "string", "minLength": 1, "maxLength": 65536}}}
            """);

    private final Changes changes;
    private final Secrets secrets;
    private final TokenServiceClient tokenService;

    SecretResource(Changes changes, Secrets secrets, TokenServiceClient tokenService) {
        this.changes = changes;
        this.secrets = secrets;
        this.tokenService = tokenService;
    }

    @PUT
    @Path("/{name}")
    public void set(@HeaderParam(Caller.HEADER) Caller caller, @PathParam("name") String name, byte[] body) {
        if (!Connection.SECRET_NAME.matcher(name).matches()) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST,
                    "A secret's name has up to 100 letters, digits and underscores, and does not start with a digit.");
        }
        String value = BODY.read(body).value();
        changes.commit(caller, member -> {
            Secret secret = secrets.claim(member, name)
                    .orElseThrow(() -> new QbashException(
                            ErrorCode.FORBIDDEN, "The secret " + name + " belongs to someone else."));
            tokenService.storeSecret(
                    new ConnectorMessages.StoreSecret(member.organizationId(), secret.id(), name, value));
            return secret;
        });
    }
}
