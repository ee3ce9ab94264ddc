package qbash.registry.catalog.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.ws.rs.QueryParam;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.registry.catalog.definition.EditOptions;
import qbash.registry.identity.organization.Member;

/** How a manifest is to be applied. */
public class ApplyOptions extends EditOptions {
    @QueryParam("file")
    @Nullable
    String file;

    @QueryParam("location")
    @Nullable
    String location;

    @QueryParam("prune")
    boolean prune;

    /** With no pruning, and no new tools accepted. */
    public static ApplyOptions plain(boolean dryRun) {
        ApplyOptions options = new ApplyOptions();
        options.dryRun = dryRun;
        return options;
    }

    Optional<ManifestIdentity> identity(JsonNode manifest, Member applier) {
        return ManifestIdentity.of(manifest.path("name").textValue(), applier.personId(), file, location);
    }
}
