package qbash.cli.folder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import qbash.contracts.json.Json;

/** What an import or a sync may do to documents without asking. */
final class OverwriteOptions {
    @Option(
            names = "--max-archived",
            paramLabel = "N",
            description = "Archive up to so many without asking. The default is about half of the documents.")
    @Nullable
    Integer maxArchived;

    @Option(
            names = "--overwrite",
            paramLabel = "NAME",
            description = "Give this document the file's version, even if someone has edited it. Repeatable.")
    List<String> overwrite = new ArrayList<>();

    @Option(names = "--overwrite-all", description = "Give every document the file's version.")
    boolean overwriteAll;

    ObjectNode toRequest() {
        ObjectNode request = Json.object().put("overwrite_all", overwriteAll).set("overwrite", Json.tree(overwrite));
        Optional.ofNullable(maxArchived).ifPresent(given -> request.put("max_archived", given));
        return request;
    }
}
