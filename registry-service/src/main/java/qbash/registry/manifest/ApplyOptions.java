package qbash.registry.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;
import qbash.registry.organization.Member;

/** How a manifest is to be applied. */
public class ApplyOptions {
    @QueryParam("file")
    @Nullable
    String file;

    @QueryParam("prune")
    boolean prune;

    @QueryParam("accept_new_tools")
    boolean acceptNewTools;

    @QueryParam("dry_run")
    boolean dryRun;

    /** Many files are called the same, so a file's name stands for a manifest only in one person's hands. */
    @Nullable
    String identity(JsonNode manifest, Member applier) {
        if (manifest.has("name")) {
            return "name/" + manifest.path("name").asText();
        }
        return file == null ? null : "file/%s/%s".formatted(applier.personId(), file);
    }
}
