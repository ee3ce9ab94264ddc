package qbash.system.source;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import qbash.contracts.json.Json;

/** Version 3 of the Drive API. A file whose name has no ending is a Google document, which can only be exported. */
public final class GoogleDrive extends MockDrive {
    private static final String NATIVE = "application/vnd.google-apps.";

    public GoogleDrive() throws IOException {}

    @Override
    public String source() {
        return "\"google_drive\": {\"account\": \"Drive\", \"folder_id\": \"%s\"}".formatted(ROOT);
    }

    @Override
    void throttle(HttpExchange http) throws IOException {
        refuse(http, 403, "userRateLimitExceeded");
    }

    @Override
    void answer(HttpExchange http, String path, Map<String, String> query) throws IOException {
        String route = path.replaceFirst("^/drive/v3/", "");
        int start = Integer.parseInt(query.getOrDefault("pageToken", "0"));
        switch (route) {
            case "files/" + ROOT -> reply(http, Map.of("id", ROOT, "mimeType", NATIVE + "folder", "trashed", false));
            case "changes/startPageToken" -> reply(http, Map.of("startPageToken", Integer.toString(changes.size())));
            case "files", "changes" -> {
                if (failing) {
                    refuse(http, 403, "insufficientFilePermissions");
                } else if (route.equals("files")) {
                    listFiles(http, query.get("q").replaceFirst("'(.*)' in parents and trashed = false", "$1"), start);
                } else if (start < oldestCursor) {
                    refuse(http, 400, "invalid");
                } else {
                    listChanges(http, start);
                }
            }
            default -> {
                String id = route.replaceFirst("files/([^/]+).*", "$1");
                boolean allowed = isNative(items.get(id))
                        ? route.endsWith("/export") && "text/markdown".equals(query.get("mimeType"))
                        : "media".equals(query.get("alt"));
                if (allowed) {
                    download(http, id);
                } else {
                    refuse(http, 403, "fileNotDownloadable");
                }
            }
        }
    }

    private void listFiles(HttpExchange http, String parentId, int start) throws IOException {
        List<Item> all = items.values().stream()
                .filter(item -> item.parentId().equals(parentId))
                .toList();
        List<Item> page = page(all, start);
        ObjectNode body = Json.object()
                .put("incompleteSearch", false)
                .set("files", Json.tree(page.stream().map(this::describe).toList()));
        reply(
                http,
                start + page.size() < all.size()
                        ? body.put("nextPageToken", Integer.toString(start + page.size()))
                        : body);
    }

    private void listChanges(HttpExchange http, int start) throws IOException {
        List<String> page = page(changes, start);
        int end = start + page.size();
        reply(
                http,
                Map.of(
                        end < changes.size() ? "nextPageToken" : "newStartPageToken",
                        Integer.toString(end),
                        "changes",
                        page.stream()
                                .map(id -> items.containsKey(id)
                                        ? Map.of("fileId", id, "removed", false, "file", describe(items.get(id)))
                                        : Map.of("fileId", id, "removed", true))
                                .toList()));
    }

    private static boolean isNative(Item item) {
        return !item.name().contains(".");
    }

    private ObjectNode describe(Item item) {
        ObjectNode file = Json.object()
                .put("id", item.id())
                .put("name", item.name())
                .put("trashed", false)
                .put(
                        "modifiedTime",
                        Instant.ofEpochSecond(changes.lastIndexOf(item.id())).toString())
                .put(
                        "mimeType",
                        item.text() == null
                                ? NATIVE + "folder"
                                : isNative(item) ? NATIVE + "document" : "text/markdown");
        file.putArray("parents").add(item.parentId());
        return isNative(item)
                ? file
                : file.put("md5Checksum", Integer.toHexString(item.text().hashCode()));
    }
}
