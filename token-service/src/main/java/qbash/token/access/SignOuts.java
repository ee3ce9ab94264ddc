package qbash.token.access;

import jakarta.inject.Singleton;
import java.util.UUID;
import org.jboss.logging.Logger;
import qbash.common.cache.FreshCache;
import qbash.common.credential.SignInMessages.GrantNote;
import qbash.common.credential.TokenMessages.Summary;
import qbash.common.error.QbashException;
import qbash.token.backend.RegistryClient;

/** Ends grants and keys, for a person at their browser or for a client. */
@Singleton
public class SignOuts {
    private static final Logger LOG = Logger.getLogger(SignOuts.class);

    private final Grants grants;
    private final RegistryClient registry;

    SignOuts(Grants grants, RegistryClient registry) {
        this.grants = grants;
        this.registry = registry;
    }

    public void signOut(Grants.Grant grant) {
        revoke(grant.owner().organizationId(), grant.summary().id());
    }

    /** Returns once every gateway refuses it. That must not wait for the registry to be up. */
    public void revoke(UUID organizationId, UUID id) {
        Summary revoked = grants.revoke(id);
        FreshCache.outlast();
        try {
            registry.note(new GrantNote(organizationId, revoked));
        } catch (QbashException unrecorded) {
            LOG.warnf("The end of token %s is not in the audit trail. %s", revoked.id(), unrecorded.getMessage());
        }
    }
}
