package qbash.system.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import qbash.contracts.json.Json;

/** A drive with a feed of changes. It gives two items a page, and throttles every fifth request. A subclass speaks its vendor's API. */
public abstract class MockDrive implements AutoCloseable {
    public static final String CREDENTIAL = "Bearer for-no-one";

    static final String ROOT = "top";

    private static final int PAGE_SIZE = 2;

    /** A directory has no text. */
    record Item(String id, String name, String parentId, String text) {}

    /** The ids of the files that were downloaded. */
    public final List<String> downloads = new CopyOnWriteArrayList<>();

    /** Whether its lists of files and changes answer with an error. */
    public volatile boolean failing;

    final Map<String, Item> items = new ConcurrentSkipListMap<>();

    /** The id of each item that changed. A cursor is a position here. */
    final List<String> changes = new CopyOnWriteArrayList<>();

    volatile int oldestCursor;

    private final AtomicInteger requests = new AtomicInteger();
    private final LoopbackServer server = new LoopbackServer(http -> {
        Map<String, String> query = new HashMap<>();
        Stream.ofNullable(http.getRequestURI().getRawQuery())
                .flatMap(all -> Stream.of(all.split("&")))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> query.put(pair[0], URLDecoder.decode(pair[1], UTF_8)));
        if (!CREDENTIAL.equals(http.getRequestHeaders().getFirst("Authorization"))) {
            refuse(http, 401, "unauthenticated");
        } else if (requests.incrementAndGet() % 5 == 0) {
            http.getResponseHeaders().set("Retry-After", "0");
            throttle(http);
        } else {
            answer(http, http.getRequestURI().getPath(), query);
        }
    });

    MockDrive() throws IOException {}

    /** The keys of a source that follows it with the account Drive. */
    public abstract String source();

    abstract void answer(HttpExchange http, String path, Map<String, String> query) throws IOException;

    abstract void throttle(HttpExchange http) throws IOException;

    public String url() {
        return server.url();
    }

    /** With no parent, it is at the top. */
    public void put(String id, String name, String parentId, String text) {
        items.put(id, new Item(id, name, parentId == null ? ROOT : parentId, text));
        changes.add(id);
    }

    public void delete(String id) {
        items.remove(id);
        changes.add(id);
    }

    public void expireCursors() {
        oldestCursor = changes.size();
    }

    static <T> List<T> page(List<T> all, int start) {
        return all.subList(start, Math.min(all.size(), start + PAGE_SIZE));
    }

    void download(HttpExchange http, String id) throws IOException {
        downloads.add(id);
        LoopbackServer.send(
                http, 200, "application/octet-stream", items.get(id).text().getBytes(UTF_8));
    }

    static void reply(HttpExchange http, Object body) throws IOException {
        LoopbackServer.send(http, 200, "application/json", Json.bytes(body));
    }

    static void refuse(HttpExchange http, int status, String reason) throws IOException {
        LoopbackServer.send(
                http,
                status,
                "application/json",
                Json.bytes(Map.of("error", Map.of("message", reason, "errors", List.of(Map.of("reason", reason))))));
    }

    @Override
    public void close() {
        server.close();
    }
}
