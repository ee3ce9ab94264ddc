package qbash.token.inbound.signin;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.service.Caller;
import qbash.contracts.signin.SignInMessages.Organization;
import qbash.contracts.text.Ids;

/**
 * Someone who is signed in.
 *
 * @param organizations those that the way they signed in opens; the one last used is first
 */
public record SignedInUser(
        UUID personId,
        String email,
        List<Organization> organizations,
        boolean byPassword,
        @Nullable UUID secondFactorId) {
    public List<UUID> organizationIds() {
        return organizations.stream().map(Organization::id).toList();
    }

    public Caller in(UUID organizationId) {
        return new Caller(organizationId, personId);
    }

    /** In the organization that a form names. */
    public Caller inChosen(String organizationId) {
        return Ids.parse(organizationId)
                .filter(organizationIds()::contains)
                .map(this::in)
                .orElseThrow(
                        () -> new QbashException(ErrorCode.FORBIDDEN, "You are not signed in to that organization."));
    }
}
