package qbash.registry.secret;

import jakarta.inject.Singleton;
import java.util.Optional;
import qbash.registry.organization.Member;
import qbash.registry.resource.Permission;
import qbash.registry.resource.Resources;

/** Decides who may set or refer to a secret. */
@Singleton
public class Secrets {
    private final Resources resources;

    Secrets(Resources resources) {
        this.resources = resources;
    }

    /**
     * The secret of this name, unless it is someone else's. A free name is taken for the member even before it has a
     * value, or an account that refers to it would come to send the secret of whoever took the name later.
     */
    public Optional<Secret> claim(Member member, String name) {
        Secret secret = resources
                .byName(Secret.class, member.organizationId(), name)
                .orElseGet(() -> {
                    Secret created = new Secret(member, name);
                    resources.persist(created);
                    return created;
                });
        return Optional.of(secret).filter(found -> found.allows(member, Permission.EDIT));
    }
}
