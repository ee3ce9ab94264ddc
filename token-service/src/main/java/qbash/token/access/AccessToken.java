package qbash.token.access;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.credential.TokenMessages;
import qbash.common.credential.Tokens;

/** A server token or a platform key. Only its hash is kept. */
@Entity
@Table(name = "access_token")
class AccessToken {
    private static final int SHOWN_CHARACTERS = 4;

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
    }

    boolean isWithin(TokenMessages.Reach reach) {
        return organizationId.equals(reach.organizationId())
                && (reach.personId() == null || personId.equals(reach.personId()));
    }
}
