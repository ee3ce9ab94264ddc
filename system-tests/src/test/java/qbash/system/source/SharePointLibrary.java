package qbash.system.source;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import qbash.contracts.json.Json;

/** Version 1.0 of Microsoft Graph. A download redirects to another host, which must not get the credential. */
public final class SharePointLibrary extends MockDrive {
    private static final String DRIVE = "/v1.0/drives/b!one";

    private final LoopbackServer content = new LoopbackServer(http -> {
        if (http.getRequestHeaders().containsKey("Authorization")) {
            refuse(http, 400, "The credential was sent along.");
        } else {
            download(http, http.getRequestURI().getQuery());
        }
    });

    public SharePointLibrary() throws IOException {}

    @Override
    public String source() {
        return "\"sharepoint\": {\"account\": \"Drive\", \"site\": \"https://example.sharepoint.com/sites/ops\"}";
    }

    @Override
    void throttle(HttpExchange http) throws IOException {
        refuse(http, 429, "activityLimitReached");
    }

    @Override
    void answer(HttpExchange http, String path, Map<String, String> query) throws IOException {
        switch (path) {
            case "/v1.0/sites/example.sharepoint.com:/sites/ops" ->
                reply(http, Map.of("id", "example.sharepoint.com,1,2"));
            case "/v1.0/sites/example.sharepoint.com,1,2/drive" ->
                reply(
                        http,
                        Map.of("id", "b!one", "webUrl", "https://example.sharepoint.com/sites/ops/Shared%20Documents"));
            case DRIVE + "/root" -> reply(http, Map.of("id", ROOT));
            case DRIVE + "/root/delta" ->
                delta(http, query.get("token"), Integer.parseInt(query.getOrDefault("skip", "0")));
            default -> {
                http.getResponseHeaders()
                        .set(
                                "Location",
                                content.url() + "/download?" + path.replaceFirst(DRIVE + "/items/(.*)/content", "$1"));
                http.sendResponseHeaders(302, -1);
            }
        }
    }

    /** With no token, it lists all that there is. */
    private void delta(HttpExchange http, String token, int skip) throws IOException {
        if (failing || (token != null && Integer.parseInt(token) < oldestCursor)) {
            refuse(http, failing ? 403 : 410, failing ? "accessDenied" : "resyncRequired");
            return;
        }
        List<String> all =
                List.copyOf(token == null ? items.keySet() : changes.subList(Integer.parseInt(token), changes.size()));
        List<String> page = page(all, skip);
        String link = url() + DRIVE + "/root/delta?";
        ObjectNode body = Json.object()
                .set("value", Json.tree(page.stream().map(this::describe).toList()));
        reply(
                http,
                skip + page.size() < all.size()
                        ? body.put(
                                "@odata.nextLink",
                                link + "skip=" + (skip + page.size()) + (token == null ? "" : "&token=" + token))
                        : body.put("@odata.deltaLink", link + "token=" + changes.size()));
    }

    private ObjectNode describe(String id) {
        Item item = items.get(id);
        ObjectNode described = Json.object().put("id", id);
        if (item == null) {
            described.putObject("deleted").put("state", "deleted");
            return described;
        }
        described
                .put("name", item.name())
                .put("eTag", "version " + changes.lastIndexOf(id))
                .putObject("parentReference")
                .put("id", item.parentId());
        if (item.text() == null) {
            described.putObject("folder");
        } else {
            described
                    .putObject("file")
                    .putObject("hashes")
                    .put("quickXorHash", Integer.toHexString(item.text().hashCode()));
        }
        return described;
    }

    @Override
    public void close() {
        super.close();
        content.close();
    }
}
