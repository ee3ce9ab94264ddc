package qbash.cli.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import qbash.cli.CommandException;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.Problem;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.signin.SignInMessages;
import qbash.contracts.text.Urls;
import qbash.deploy.Build;

/** An installation's {@code /api/v1}. A refusal is thrown as the {@link QbashException} that it describes. */
public final class QbashClient {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final Duration TRANSFER_TIMEOUT = Duration.ofHours(1);

    private final OutboundNetwork network = OutboundNetwork.from(System.getenv());
    private final HttpClient http = network.client().build();
    private final String base;
    private final String header;
    private final String credential;

    public QbashClient(String base, String header, String credential) {
        this.base = base;
        this.header = header;
        this.credential = credential;
    }

    public static QbashClient withKey(String url, String key) {
        if (!key.matches("\\p{Graph}+")) {
            throw new CommandException("Set QBASH_TOKEN to a platform key, or run: qbash login " + origin(url));
        }
        return new QbashClient(origin(url) + "/api/v1", "Authorization", "Bearer " + key);
    }

    /** An installation's address, from that or from the address of a page of its console. */
    public static String origin(String url) {
        if (!url.matches("https?://[^\\s/?#]+[^\\s?#]*")) {
            throw new CommandException(
                    "An installation's address, as in QBASH_URL, looks like https://qbash.example.com.");
        }
        return url.replaceFirst("(?<=[^/])/console(/.*)?$", "").replaceAll("/+$", "");
    }

    /** The installation that the environment names, or else that of {@code qbash login}, or else the local one. */
    public static QbashClient connect() {
        String url = System.getenv().getOrDefault("QBASH_URL", "").strip();
        String key = System.getenv().getOrDefault("QBASH_TOKEN", "").strip();
        // No stored key is ever sent to another address than its own.
        Optional<SavedLogin> login = key.isEmpty()
                ? SavedLogin.read().filter(saved -> url.isEmpty() || saved.url().equals(origin(url)))
                : Optional.empty();
        if (login.isPresent()) {
            return login.get().connect();
        }
        if (!url.isEmpty()) {
            return withKey(url, key);
        }
        if (!Build.isPresent()) {
            throw new CommandException("Run qbash login URL first, or set QBASH_URL and QBASH_TOKEN.");
        }
        LocalInstallation local = new LocalInstallation();
        return key.isEmpty() ? local.asAdministrator() : withKey(local.url(), key);
    }

    /** Makes any text one segment of a path. */
    public static String segment(String text) {
        return Urls.encode(text);
    }

    public <T> T get(String path, Class<T> type) {
        return Json.read(send("GET", path, null), type);
    }

    /** Every page of a list, as one. */
    public ObjectNode list(String path) {
        ObjectNode all = Json.object();
        ArrayNode results = all.putArray("results");
        forEachResult(path, results::add);
        return all;
    }

    public void forEachResult(String path, Consumer<JsonNode> action) {
        String paged = path + (path.contains("?") ? "&" : "?") + "cursor=";
        for (JsonNode page = get(path, JsonNode.class);
                ;
                page = get(paged + segment(page.path("cursor").asText()), JsonNode.class)) {
            page.path("results").forEach(action);
            if (!page.has("cursor")) {
                return;
            }
        }
    }

    public <T> T post(String path, Object body, Class<T> type) {
        return Json.read(send("POST", path, body), type);
    }

    /** A one-time link with which a member chooses a password; nothing if passwords are turned off. */
    public Optional<SignInMessages.Link> signInLink(String member) {
        try {
            return Optional.of(
                    post("/members/" + segment(member) + "/sign-in-link", Map.of(), SignInMessages.Link.class));
        } catch (QbashException refusal) {
            if (refusal.code() != ErrorCode.PASSWORDS_OFF) {
                throw refusal;
            }
            return Optional.empty();
        }
    }

    public JsonNode upload(Path path) {
        if (Files.isDirectory(path)) {
            throw new CommandException(path + " is a directory.");
        }
        try (UploadStream content = new UploadStream(path)) {
            String route = "/files?name=" + segment(String.valueOf(path.getFileName()));
            return Json.read(
                    send(
                            "POST",
                            route,
                            content.asBody(),
                            Map.of("Content-Type", "application/octet-stream"),
                            TRANSFER_TIMEOUT,
                            HttpResponse.BodyHandlers.ofByteArray()),
                    JsonNode.class);
        } catch (IOException e) {
            throw CommandException.unreadable(path, e);
        }
    }

    public byte[] send(String method, String path, @Nullable Object body) {
        return send(
                method,
                path,
                body == null
                        ? HttpRequest.BodyPublishers.noBody()
                        : HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)),
                Map.of());
    }

    public void download(String path, Path target) {
        send(
                "GET",
                path,
                HttpRequest.BodyPublishers.noBody(),
                Map.of(),
                TRANSFER_TIMEOUT,
                reply -> reply.statusCode() < 300
                        ? HttpResponse.BodySubscribers.mapping(
                                HttpResponse.BodySubscribers.ofFile(target), _ -> new byte[0])
                        : HttpResponse.BodySubscribers.ofByteArray());
    }

    public byte[] send(String method, String path, HttpRequest.BodyPublisher body, Map<String, String> headers) {
        return send(method, path, body, headers, TIMEOUT, HttpResponse.BodyHandlers.ofByteArray());
    }

    private byte[] send(
            String method,
            String path,
            HttpRequest.BodyPublisher body,
            Map<String, String> headers,
            Duration timeout,
            HttpResponse.BodyHandler<byte[]> reader) {
        HttpRequest.Builder builder = network.request(URI.create(base + path))
                .method(method, body)
                .header(header, credential)
                .header("Content-Type", "application/json")
                .timeout(timeout);
        headers.forEach(builder::setHeader);
        HttpRequest request = builder.build();
        HttpResponse<byte[]> response = exchange(request, reader);
        if (response.statusCode() < 300) {
            return response.body();
        }
        if (response.headers().allValues("Content-Type").contains("application/problem+json")) {
            throw Json.read(response.body(), Problem.class).toException();
        }
        throw new CommandException(
                "%s answered HTTP %d, and not as qbash does.".formatted(base, response.statusCode()));
    }

    private HttpResponse<byte[]> exchange(HttpRequest request, HttpResponse.BodyHandler<byte[]> reader) {
        try {
            return http.send(request, reader);
        } catch (IOException e) {
            String reason = e instanceof ConnectException ? "it cannot be reached" : e.getMessage();
            throw new QbashException(ErrorCode.REPLY_LOST, "No answer from %s: %s.".formatted(base, reason));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("Interrupted.");
        }
    }
}
