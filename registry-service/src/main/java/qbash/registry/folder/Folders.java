package qbash.registry.folder;

import jakarta.inject.Singleton;
import java.util.Optional;
import qbash.registry.organization.Member;
import qbash.registry.resource.Place;
import qbash.registry.resource.Resources;
import qbash.registry.resource.Saved;

/** Saves folders. */
@Singleton
public class Folders {
    private final Resources resources;

    Folders(Resources resources) {
        this.resources = resources;
    }

    public Saved<Folder> save(Member member, FolderSpec spec, Place place) {
        Optional<Folder> existing = resources.byName(Folder.class, member.organizationId(), spec.name());
        return resources.save(
                member, existing, () -> new Folder(member, spec.name()), folder -> folder.change(spec), place);
    }
}
