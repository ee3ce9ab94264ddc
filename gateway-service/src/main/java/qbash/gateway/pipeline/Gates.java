package qbash.gateway.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import jakarta.inject.Singleton;
import qbash.common.cache.FreshCache;
import qbash.common.credential.TokenMessages.Identity;
import qbash.common.credential.TokenMessages.TokenHash;
import qbash.common.credential.Tokens;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;
import qbash.common.operation.Admission;
import qbash.common.operation.ServerArea;
import qbash.gateway.backend.RegistryClient;
import qbash.gateway.backend.TokenClient;

/** The ways in. Tokens go no further than this class: other services see only their hashes. */
@Singleton
public class Gates {
    private static final String BEARER = "Bearer ";

    private final FreshCache<TokenHash, Identity> identities;
    private final FreshCache<Admission.ToServer, Admission> servers;
    private final FreshCache<Admission.ToTask, Admission> tasks;
    private final FreshCache<TokenHash, Admission> bindings;

    Gates(TokenClient tokens, RegistryClient registry) {
        this.identities = new FreshCache<>(tokens::identify);
        this.servers = new FreshCache<>(registry::admit);
        this.tasks = new FreshCache<>(registry::admit);
        this.bindings = new FreshCache<>(registry::admit);
    }

    public Gate toServer(MultiMap headers, String slug) {
        return () -> token(headers)
                .compose(identities::get)
                .compose(identity -> servers.get(
                        new Admission.ToServer(identity.caller(), ServerArea.EXECUTION, slug, identity.serverId())));
    }

    public Gate toTask(MultiMap headers, String task) {
        return () -> platformCaller(headers).compose(caller -> tasks.get(new Admission.ToTask(caller, task)));
    }

    /** For a running task, whose runner holds a token for the attempt. */
    public Gate toBindings(MultiMap headers) {
        return () -> token(headers).compose(bindings::get);
    }

    public Future<Caller> platformCaller(MultiMap headers) {
        return token(headers).compose(identities::get).map(identity -> {
            if (identity.serverId() != null) {
                throw new QbashException(
                        ErrorCode.FORBIDDEN, "This token is for one server. The API needs a platform key.");
            }
            return identity.caller();
        });
    }

    private static Future<TokenHash> token(MultiMap headers) {
        String authorization = requireNonNullElse(headers.get(HttpHeaders.AUTHORIZATION), "");
        String token = authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? authorization.substring(BEARER.length()).strip()
                : requireNonNullElse(headers.get("x-platform-key"), "");
        return token.isEmpty()
                ? Future.failedFuture(new QbashException(
                        ErrorCode.UNAUTHENTICATED, "Send a token, as `Authorization: Bearer <token>`."))
                : Future.succeededFuture(new TokenHash(Tokens.hash(token)));
    }
}
