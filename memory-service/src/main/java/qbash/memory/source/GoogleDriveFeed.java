package qbash.memory.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FileKind;
import qbash.contracts.memory.FolderSource;
import qbash.contracts.text.Urls;

/** A folder of Google Drive, by version 3 of its API. */
final class GoogleDriveFeed implements ChangeFeed {
    private static final String NATIVE = "application/vnd.google-apps.";
    private static final String FOLDER = NATIVE + "folder";
    private static final String FIELDS = "id,name,mimeType,parents,trashed,md5Checksum,modifiedTime";
    private static final Set<Integer> BAD_CURSOR = Set.of(400, 404, 410);

    /** The Markdown of a document ends with its images, in base64. */
    private static final Pattern EMBEDDED_IMAGE = Pattern.compile("(?m)^\\[image\\d+]: <data:.*\\R*");

    private record Export(String mediaType, FileKind kind) {}

    private static final Map<String, Export> EXPORTS = Map.of(
            NATIVE + "document", new Export("text/markdown", FileKind.MARKDOWN),
            // CSV would have only the first sheet.
            NATIVE + "spreadsheet",
                    new Export("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", FileKind.BINARY),
            NATIVE + "presentation", new Export("text/plain", FileKind.TEXT));

    private final SourceClient client;
    private final String base;
    private final String folderId;

    GoogleDriveFeed(SourceClient client, FolderSource.GoogleDrive source) {
        this.client = client;
        this.base = client.apiBase("/drive/v3");
        this.folderId = source.folderId();
    }

    @Override
    public List<SourceFile> list(FileTree tree) throws IOException {
        // A folder that is no longer shared has no children either, and only this tells it from an empty one.
        JsonNode root = client.json(
                "%s/files/%s?supportsAllDrives=true&fields=id,mimeType,trashed,driveId".formatted(base, folderId));
        if (!root.path("mimeType").asText().equals(FOLDER)
                || root.path("trashed").asBoolean()) {
            throw new QbashException(
                    ErrorCode.UPSTREAM_FAILED, "The folder_id is not that of a folder, or the folder is in the trash.");
        }
        String rootId = root.path("id").asText();
        String drive = "supportsAllDrives=true"
                + (root.has("driveId")
                        ? "&driveId=" + Urls.encode(root.get("driveId").asText())
                        : "");
        Set<String> listed = new HashSet<>(foldersIn(tree, rootId));
        if (tree.cursor == null || !followChanges(tree, drive)) {
            tree.clear();
            listed.clear();
            tree.cursor = client.json(base + "/changes/startPageToken?" + drive)
                    .path("startPageToken")
                    .textValue();
        }
        // A folder that is moved in brings no change for what it holds.
        for (List<String> unlisted = unlisted(tree, rootId, listed);
                !unlisted.isEmpty();
                unlisted = unlisted(tree, rootId, listed)) {
            for (String id : unlisted) {
                listChildren(tree, id, root.has("driveId") ? drive + "&corpora=drive" : drive);
            }
        }
        tree.keepOnly(rootId);
        return tree.below(rootId).stream()
                .filter(placed -> placed.node().revision() != null)
                .map(this::toFile)
                .toList();
    }

    private static List<String> foldersIn(FileTree tree, String rootId) {
        return Stream.concat(
                        Stream.of(rootId),
                        tree.below(rootId).stream()
                                .filter(placed -> placed.node().revision() == null)
                                .map(FileTree.Placed::id))
                .toList();
    }

    private static List<String> unlisted(FileTree tree, String rootId, Set<String> listed) {
        return foldersIn(tree, rootId).stream().filter(listed::add).toList();
    }

    /** False if the cursor is no longer good. */
    private boolean followChanges(FileTree tree, String drive) throws IOException {
        String query =
                "%s/changes?%s&includeItemsFromAllDrives=true&pageSize=1000&fields=nextPageToken,newStartPageToken,changes(fileId,removed,file(%s))&pageToken="
                        .formatted(base, drive, FIELDS);
        Set<String> seen = new HashSet<>();
        String token = requireNonNull(tree.cursor);
        while (true) {
            ChangeFeed.requireNew(seen, token);
            JsonNode page;
            try {
                page = client.json(query + Urls.encode(token));
            } catch (QbashException failure) {
                if (SourceClient.hasStatus(failure, BAD_CURSOR)) {
                    return false;
                }
                throw failure;
            }
            for (JsonNode change : SourceClient.listIn(page, "changes")) {
                if (change.path("removed").asBoolean()
                        || change.at("/file/trashed").asBoolean()) {
                    tree.remove(change.path("fileId").asText());
                } else if (change.has("file")) {
                    put(tree, change.get("file"), change.at("/file/parents/0").asText());
                }
            }
            if (page.hasNonNull("newStartPageToken")) {
                tree.cursor = page.get("newStartPageToken").asText();
                return true;
            }
            token = page.path("nextPageToken").asText("");
        }
    }

    private void listChildren(FileTree tree, String id, String drive) throws IOException {
        String query =
                "%s/files?q=%s&%s&includeItemsFromAllDrives=true&pageSize=1000&fields=nextPageToken,incompleteSearch,files(%s)"
                        .formatted(
                                base, Urls.encode("'%s' in parents and trashed = false".formatted(id)), drive, FIELDS);
        Set<String> seen = new HashSet<>();
        for (JsonNode page = client.json(query);
                ;
                page = client.json(query + "&pageToken="
                        + Urls.encode(page.get("nextPageToken").asText()))) {
            if (page.path("incompleteSearch").asBoolean()) {
                throw new QbashException(
                        ErrorCode.UPSTREAM_FAILED,
                        "Google Drive gave only a part of a folder's files. Sync again later.");
            }
            SourceClient.listIn(page, "files").forEach(file -> put(tree, file, id));
            if (!page.hasNonNull("nextPageToken")) {
                return;
            }
            ChangeFeed.requireNew(seen, page.get("nextPageToken").asText());
        }
    }

    /** A native document has no checksum. */
    private static void put(FileTree tree, JsonNode file, String parentId) {
        String type = file.path("mimeType").asText();
        String revision = type.equals(FOLDER)
                ? null
                : file.path("md5Checksum").asText(file.path("modifiedTime").asText());
        tree.put(
                file.path("id").asText(),
                new FileTree.Node(
                        file.path("name").asText(), parentId, revision, type.startsWith(NATIVE) ? type : null));
    }

    private SourceFile toFile(FileTree.Placed file) {
        String address = base + "/files/" + Urls.encode(file.id());
        String type = file.node().detail();
        Optional<IOSupplier<SourceFile.Content>> content = type == null
                ? FileKind.of(file.path())
                        .map(kind -> () -> client.download(address + "?alt=media&supportsAllDrives=true", kind))
                : Optional.ofNullable(EXPORTS.get(type)).map(export -> () -> export(address, export));
        return new SourceFile(
                file.path(),
                file.id(),
                requireNonNull(file.node().revision()),
                URI.create("https://drive.google.com/open?id=" + Urls.encode(file.id())),
                List.of(),
                content.orElse(null));
    }

    /** Google exports at most 10 MB. */
    private SourceFile.Content export(String address, Export export) throws IOException {
        SourceFile.Content exported =
                client.download(address + "/export?mimeType=" + Urls.encode(export.mediaType()), export.kind());
        if (export.kind() != FileKind.MARKDOWN || exported.size() > 16 << 20) {
            return exported;
        }
        try (InputStream in = exported.bytes().get()) {
            byte[] text = EMBEDDED_IMAGE
                    .matcher(new String(in.readAllBytes(), UTF_8))
                    .replaceAll("")
                    .getBytes(UTF_8);
            return new SourceFile.Content(export.kind(), text.length, () -> new ByteArrayInputStream(text), null);
        }
    }
}
