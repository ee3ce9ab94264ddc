package qbash.system.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import qbash.system.Program;

/** A private repository on loopback. The machine's own git answers for it, through {@code git http-backend}. */
public final class GitHost implements AutoCloseable {
    public static final String CREDENTIAL =
            "Basic " + Base64.getEncoder().encodeToString("reader:for-no-one".getBytes(UTF_8));

    public final AtomicLong bytesSent = new AtomicLong();

    private final Path directory;
    private final LoopbackServer server = new LoopbackServer(this::answer);

    public GitHost(Path directory) throws IOException {
        this.directory = directory;
        git("init", "--initial-branch=main");
    }

    public String url() {
        return server.url() + "/wiki.git";
    }

    public void write(String path, String text) throws IOException {
        Files.createDirectories(directory.resolve(path).getParent());
        Files.writeString(directory.resolve(path), text);
    }

    public void commit() {
        git("add", "--all");
        git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message=Edit");
    }

    public void git(String... arguments) {
        new Program(
                        Stream.concat(Stream.of("git", "-C", directory.toString()), Stream.of(arguments))
                                .toList(),
                        Map.of("GIT_CONFIG_GLOBAL", "/dev/null"),
                        "")
                .finish()
                .succeeded();
    }

    private void answer(HttpExchange http) throws IOException {
        Headers given = http.getRequestHeaders();
        if (!CREDENTIAL.equals(given.getFirst("Authorization"))) {
            http.sendResponseHeaders(401, -1);
            return;
        }
        ProcessBuilder backend = new ProcessBuilder("git", "http-backend");
        backend.environment()
                .putAll(Map.of(
                        "GIT_PROJECT_ROOT", directory.toString(),
                        "GIT_HTTP_EXPORT_ALL", "1",
                        "PATH_INFO", http.getRequestURI().getPath().replace("/wiki.git", "/.git"),
                        "QUERY_STRING", Objects.toString(http.getRequestURI().getRawQuery(), ""),
                        "REQUEST_METHOD", http.getRequestMethod(),
                        "CONTENT_TYPE", Objects.toString(given.getFirst("Content-Type"), ""),
                        "HTTP_CONTENT_ENCODING", Objects.toString(given.getFirst("Content-Encoding"), ""),
                        "GIT_PROTOCOL", Objects.toString(given.getFirst("Git-Protocol"), "")));
        Process process = backend.start();
        try (OutputStream input = process.getOutputStream()) {
            http.getRequestBody().transferTo(input);
        }
        String[] answer = new String(process.getInputStream().readAllBytes(), ISO_8859_1).split("\r\n\r\n", 2);
        bytesSent.addAndGet(answer[1].length());
        LoopbackServer.send(
                http,
                200,
                answer[0].replaceFirst("(?s).*Content-Type: (\\S+).*", "$1"),
                answer[1].getBytes(ISO_8859_1));
    }

    @Override
    public void close() {
        server.close();
    }
}
