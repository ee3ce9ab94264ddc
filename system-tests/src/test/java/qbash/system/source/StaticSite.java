package qbash.system.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A web server on loopback for a set of pages, which answers conditional requests. */
public final class StaticSite implements AutoCloseable {
    /** By path. */
    public final Map<String, String> pages = new ConcurrentHashMap<>();

    /** The status that a path answers with, in place of its page. */
    public final Map<String, Integer> faults = new ConcurrentHashMap<>();

    /** The paths whose pages were sent. */
    public final List<String> sent = new CopyOnWriteArrayList<>();

    private final LoopbackServer server = new LoopbackServer(this::answer);

    public StaticSite() throws IOException {}

    public String url(String path) {
        return server.url() + path;
    }

    private void answer(HttpExchange http) throws IOException {
        String path = http.getRequestURI().getPath();
        String page = pages.get(path);
        String tag = "\"" + Objects.hashCode(page) + "\"";
        http.getResponseHeaders().set("Retry-After", "0");
        if (page == null || faults.containsKey(path)) {
            http.sendResponseHeaders(faults.getOrDefault(path, 404), -1);
        } else if (tag.equals(http.getRequestHeaders().getFirst("If-None-Match"))) {
            http.sendResponseHeaders(304, -1);
        } else {
            sent.add(path);
            http.getResponseHeaders().set("ETag", tag);
            LoopbackServer.send(
                    http,
                    200,
                    path.matches(".*\\.(md|txt|xml)") ? "text/plain" : "text/html; charset=utf-8",
                    page.getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
