package qbash.token.access;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import qbash.common.credential.Authentication;
import qbash.common.credential.TokenMessages.Identity;
import qbash.common.credential.TokenMessages.Issue;
import qbash.common.credential.TokenMessages.Issued;
import qbash.common.credential.TokenMessages.Reach;
import qbash.common.credential.TokenMessages.Revoke;
import qbash.common.credential.TokenMessages.Summary;
import qbash.common.credential.Tokens;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;

@Singleton
@Transactional
class AccessTokens implements PanacheRepositoryBase<AccessToken, UUID> {

    Issued issue(Issue request) {
        String token = Tokens.generate(request.serverId() == null ? Tokens.PLATFORM_PREFIX : Tokens.SERVER_PREFIX);
        AccessToken stored = new AccessToken(request, token);
        persist(stored);
        return new Issued(stored.id, token);
    }

    Identity identify(String hash) {
        return find("hash = ?1 and revokedAt is null", hash)
                .singleResultOptional()
                .map(token -> new Identity(
                        new Caller(token.organizationId, token.personId),
                        token.serverId == null ? Authentication.PLATFORM_KEY : Authentication.SERVER_TOKEN,
                        token.id,
                        token.serverId))
                .orElseThrow(() ->
                        new QbashException(ErrorCode.UNAUTHENTICATED, "This token is not valid, or has been revoked."));
    }

    List<Summary> inUse(Reach reach) {
        return stream("organizationId = ?1 and revokedAt is null order by createdAt", reach.organizationId())
                .filter(token -> token.isWithin(reach))
                .map(token -> new Summary(
                        token.id, token.name, token.endsWith, token.personId, token.serverId, token.createdAt))
                .toList();
    }

    void revoke(Revoke request) {
        AccessToken token = (request.id() == null
                        ? find("hash", request.hash()).singleResultOptional()
                        : findByIdOptional(request.id()))
                .filter(found -> found.isWithin(request.reach()))
                .orElseThrow(
                        () -> new QbashException(ErrorCode.NOT_FOUND, "There is no such token that you can revoke."));
        token.revokedAt = requireNonNullElse(token.revokedAt, Instant.now());
    }
}
