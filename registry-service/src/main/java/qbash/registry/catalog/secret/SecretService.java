package qbash.registry.catalog.secret;

import jakarta.inject.Singleton;
import java.util.Set;
import java.util.UUID;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.identity.edit.Edit;
import qbash.registry.shared.api.ValidationContext;

/** Finds the secret that a definition names, and decides who may refer to it. */
@Singleton
public class SecretService {
    private final ResourceRepository resources;

    SecretService(ResourceRepository resources) {
        this.resources = resources;
    }

    /**
     * The secret of this name, whoever's it is. A free name is taken for the member even before it has a value, or an
     * account that refers to it would come to send the secret of whoever took the name later.
     */
    public Resource findOrTake(Edit edit, String name) {
        return resources
                .byKey(ResourceKind.SECRET, edit.editor().organizationId(), name)
                .orElseGet(() -> {
                    resources.checkSecretName(edit.editor().organizationId(), name, edit.root());
                    Secret taken = new Secret(edit.editor());
                    edit.noteCreated(taken);
                    taken.identify(name, name, "");
                    resources.add(taken);
                    return taken;
                });
    }

    /** What {@code $secret.NAME} stands for. Only its managers may bring it in; any editor may keep it. */
    public UUID refer(String reference, Set<UUID> referredBefore, Edit edit, ValidationContext validation) {
        Resource secret = findOrTake(edit, reference.substring(reference.indexOf('.') + 1));
        if (!referredBefore.contains(secret.id()) && !secret.allows(edit.editor(), Permission.MANAGE)) {
            validation.forbid("only the owner of %s and administrators may refer to it".formatted(secret));
        } else if (!referredBefore.contains(secret.id()) && secret.isPersonalToAnother(edit.directory())) {
            validation.warn(
                    "%s belongs to %s, who knows its value".formatted(secret, secret.describeOwner(edit.directory())));
        } else if (!((Secret) secret).hasValue) {
            validation.warn(
                    "the secret %1$s has no value yet; set it in the console's Secrets, or with `qbash secret set %1$s`"
                            .formatted(secret.name()));
        }
        return secret.id();
    }
}
