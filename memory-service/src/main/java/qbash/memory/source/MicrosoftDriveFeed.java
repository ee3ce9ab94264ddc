package qbash.memory.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FileKind;
import qbash.contracts.memory.FolderSource;
import qbash.contracts.text.Urls;

/** A OneDrive or a SharePoint library, by Microsoft Graph. Its delta covers the whole drive, whichever directory is followed. */
final class MicrosoftDriveFeed implements ChangeFeed {
    private static final Set<Integer> RESYNC_REQUIRED = Set.of(410);

    private final SourceClient client;
    private final String base;
    private final FolderSource.Microsoft source;

    MicrosoftDriveFeed(SourceClient client, FolderSource.Microsoft source) {
        this.client = client;
        this.base = client.apiBase("/v1.0");
        this.source = source;
    }

    @Override
    public List<SourceFile> list(FileTree tree) throws IOException {
        JsonNode drive = findDrive();
        String address = base + "/drives/" + encodePath(drive.path("id").asText());
        String rootId = client.json(address + "/root").path("id").asText();
        try {
            follow(tree, requireNonNullElse(tree.cursor, address + "/root/delta"));
        } catch (QbashException failure) {
            if (!SourceClient.hasStatus(failure, RESYNC_REQUIRED)) {
                throw failure;
            }
            tree.clear();
            follow(tree, address + "/root/delta");
        }
        tree.keepOnly(rootId);
        String path = requireNonNullElse(source.path(), "").replaceAll("^/+|/+$", "");
        String topId = path.isEmpty()
                ? rootId
                : tree.below(rootId).stream()
                        .filter(placed -> placed.node().revision() == null
                                && placed.path().equalsIgnoreCase(path))
                        .map(FileTree.Placed::id)
                        .findFirst()
                        .orElseThrow(() -> new QbashException(
                                ErrorCode.UPSTREAM_FAILED, "The drive has no directory '%s'.".formatted(path)));
        // A file's own webUrl is not sent again when a directory above it is renamed.
        String web = drive.path("webUrl").asText().replace(" ", "%20")
                + (path.isEmpty() ? "/" : "/" + encodePath(path) + "/");
        return tree.below(topId).stream()
                .filter(placed -> placed.node().revision() != null)
                .map(file -> new SourceFile(
                        file.path(),
                        file.id(),
                        requireNonNull(file.node().revision()),
                        Urls.parse(web + encodePath(file.path())).orElseThrow(SourceClient::unexpected),
                        List.of(),
                        FileKind.of(file.path())
                                .<IOSupplier<SourceFile.Content>>map(kind -> () ->
                                        client.download(address + "/items/" + encodePath(file.id()) + "/content", kind))
                                .orElse(null)))
                .toList();
    }

    private JsonNode findDrive() throws IOException {
        if (source.site() == null) {
            return client.json(
                    base + (source.user() == null ? "/me" : "/users/" + Urls.encode(source.user())) + "/drive");
        }
        URI site = Urls.parse(source.site()).orElseThrow();
        String sitePath = site.getRawPath().replaceFirst("/+$", "");
        String siteId = client.json(base + "/sites/" + Urls.host(site) + (sitePath.isEmpty() ? "" : ":" + sitePath))
                .path("id")
                .asText();
        if (source.library() == null) {
            return client.json(base + "/sites/" + encodePath(siteId) + "/drive");
        }
        Set<String> seen = new HashSet<>();
        for (String next = base + "/sites/" + encodePath(siteId) + "/drives"; next != null; ) {
            ChangeFeed.requireNew(seen, next);
            JsonNode page = client.json(next);
            for (JsonNode drive : SourceClient.listIn(page, "value")) {
                if (drive.path("name").asText().equalsIgnoreCase(source.library())) {
                    return drive;
                }
            }
            next = page.path("@odata.nextLink").textValue();
        }
        throw new QbashException(
                ErrorCode.UPSTREAM_FAILED, "The site has no library named '%s'.".formatted(source.library()));
    }

    private void follow(FileTree tree, String first) throws IOException {
        Set<String> seen = new HashSet<>();
        String next = first;
        while (true) {
            ChangeFeed.requireNew(seen, next);
            JsonNode page = client.json(next);
            SourceClient.listIn(page, "value").forEach(item -> apply(tree, item));
            if (page.hasNonNull("@odata.deltaLink")) {
                tree.cursor = page.get("@odata.deltaLink").asText();
                return;
            }
            next = page.path("@odata.nextLink").asText("");
        }
    }

    /** SharePoint's delta leaves out the cTag, and the eTag changes with a rename too. */
    private static void apply(FileTree tree, JsonNode item) {
        if (item.hasNonNull("deleted")) {
            tree.remove(item.path("id").asText());
            return;
        }
        String revision = item.hasNonNull("file")
                ? item.at("/file/hashes/quickXorHash")
                        .asText(item.path("cTag").asText(item.path("eTag").asText()))
                : null;
        tree.put(
                item.path("id").asText(),
                new FileTree.Node(
                        item.path("name").asText(),
                        item.at("/parentReference/id").asText(),
                        revision,
                        null));
    }

    /** Ids have commas and exclamation marks, which stay as they are. */
    private static String encodePath(String path) {
        return Urls.encode(path).replace("%2F", "/").replace("%2C", ",").replace("%21", "!");
    }
}
