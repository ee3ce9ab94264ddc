package qbash.token.access;

import jakarta.inject.Singleton;
import org.jboss.logging.Logger;
import qbash.common.cache.FreshCache;
import qbash.common.credential.SignInMessages.GrantNote;
import qbash.common.credential.TokenMessages.Summary;
import qbash.common.error.QbashException;
import qbash.token.backend.RegistryClient;

/** Ends grants. */
@Singleton
public class SignOuts {
    private static final Logger LOG = Logger.getLogger(SignOuts.class);

    private final Grants grants;
    private final RegistryClient registry;

    SignOuts(Grants grants, RegistryClient registry) {
        this.grants = grants;
        this.registry = registry;
    }

    /** Returns once every gateway refuses the app's tokens. That must not wait for the registry to be up. */
    public void signOut(Grants.Grant grant) {
        Summary revoked = grants.revoke(grant.summary().id());
        FreshCache.outlast();
        try {
            registry.note(new GrantNote(grant.owner().organizationId(), revoked));
        } catch (QbashException unrecorded) {
            LOG.warnf("The end of grant %s is not in the audit trail. %s", revoked.id(), unrecorded.getMessage());
        }
    }
}
