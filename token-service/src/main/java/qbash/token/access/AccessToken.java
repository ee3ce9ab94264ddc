package qbash.token.access;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import qbash.common.credential.Authentication;
import qbash.common.credential.TokenMessages;
import qbash.common.credential.Tokens;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Caller;

/** A server token or a platform key. Only its hash is kept. */
@Entity
@Table(name = "access_token")
@DynamicUpdate
class AccessToken {
    private static final int SHOWN_CHARACTERS = 4;

    /** Noting every use would make a write of every read. */
    private static final Duration USE_PRECISION = Duration.ofMinutes(1);

    @Id
    UUID id;

    UUID organizationId;
    UUID personId;

    @Nullable
    UUID serverId;

    String name;
    String hash;
    String endsWith;
    Instant createdAt;

    @Nullable
    Instant expiresAt;

    @Nullable
    Instant lastUsedAt;

    @Nullable
    Instant revokedAt;

    AccessToken() {}

    AccessToken(TokenMessages.Issue request, String token) {
        this.id = UUID.randomUUID();
        this.organizationId = request.owner().organizationId();
        this.personId = request.owner().personId();
        this.serverId = request.serverId();
        this.name = request.name();
        this.hash = Tokens.hash(token);
        this.endsWith = token.substring(token.length() - SHOWN_CHARACTERS);
        this.createdAt = Instant.now();
        this.expiresAt = request.expiresAt();
    }

    TokenMessages.Identity use(Instant now) {
        if (expiresAt != null && !now.isBefore(expiresAt)) {
            throw new QbashException(
                    ErrorCode.UNAUTHENTICATED, "This token expired at %s. Create a new one.".formatted(expiresAt));
        }
        if (lastUsedAt == null || lastUsedAt.plus(USE_PRECISION).isBefore(now)) {
            lastUsedAt = now;
        }
        Authentication kind = serverId == null ? Authentication.PLATFORM_KEY : Authentication.SERVER_TOKEN;
        return new TokenMessages.Identity(new Caller(organizationId, personId), kind, id, serverId);
    }

    TokenMessages.Summary summary() {
        return new TokenMessages.Summary(
                id, name, endsWith, personId, serverId, createdAt, expiresAt, lastUsedAt, revokedAt);
    }
}
