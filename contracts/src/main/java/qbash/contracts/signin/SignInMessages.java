package qbash.contracts.signin;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.TokenMessages;
import qbash.contracts.packages.ServerArea;
import qbash.contracts.service.Caller;

/** What the token service and the registry say to each other about people who sign in. */
public final class SignInMessages {
    /** Where a request to a sign-in page or an OAuth endpoint came from, as the gateway knows it. */
    public static final String CLIENT_ADDRESS_HEADER = "Qbash-Client-Address";

    /** The secret that a browser keeps for our origin alone. A session takes both this and its cookie. */
    public static final String BROWSER_KEY_HEADER = "Qbash-Browser-Key";

    private SignInMessages() {}

    /** By id or by email address. */
    public record PersonLookup(@Nullable UUID id, @Nullable String email) {
        public static PersonLookup byId(UUID id) {
            return new PersonLookup(id, null);
        }

        public static PersonLookup byEmail(String email) {
            return new PersonLookup(null, email);
        }
    }

    /** Only the first administrator can lack an address. */
    public record Person(UUID id, @Nullable String email, List<Organization> organizations) {}

    public record Organization(UUID id, String name, boolean requireSecondFactor) {}

    /** Someone whom the identity provider vouches for. {@code personId} is known if they have come before. */
    public record ProviderSignIn(
            @Nullable UUID personId, String email, @Nullable String name, Set<String> groups) {}

    /** A member has chosen a password, and if they had none, an address. */
    public record Acceptance(Caller member, @Nullable String email) {}

    /** A server, by id or by address, if it is in one of the person's organizations. */
    public record ServerLookup(
            UUID personId,
            @Nullable UUID id,
            @Nullable ServerArea area,
            @Nullable String slug) {}

    public record Server(UUID id, String name, String url, Organization organization, String owner, boolean allowed) {}

    /** Asks what a member would allow by signing an app in to a server that they may use. */
    public record ConsentLookup(Caller member, UUID serverId) {}

    /** A member who is signed in at a browser asks for a platform key. */
    public record KeyRequest(Caller member, String name) {}

    /** For the audit trail: a member has signed an app in, or it has been signed out. */
    public record GrantNote(UUID organizationId, TokenMessages.Summary grant) {}

    /** For the audit trail: a member has revoked a key, and these ended with it. */
    public record DescendantsNote(Caller revoker, List<TokenMessages.Summary> descendants) {}

    /** For the audit trail: what became of a sign-in to these organizations. */
    public record SessionNote(
            UUID personId,
            List<UUID> organizationIds,
            SessionEvent event,
            SignInMethod method,
            @Nullable String address) {}

    /** For the audit trail: a person's password in these organizations has gained or lost its second factor. */
    public record SecondFactorNote(UUID personId, List<UUID> organizationIds, boolean enabled) {}

    public enum SessionEvent {
        SIGNED_IN,
        REFUSED,
        SIGNED_OUT
    }

    public enum SignInMethod {
        PASSWORD,
        LINK,
        /** A password, and then a code. */
        SECOND_FACTOR,
        PROVIDER
    }

    public record Link(String url, Instant expiresAt) {
        @Override
        public String toString() {
            return "a sign-in link";
        }
    }
}
