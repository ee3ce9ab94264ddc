package qbash.memory.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.HostApi;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.HttpFailure;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.memory.FileKind;
import qbash.contracts.memory.FolderSourceApi;
import qbash.contracts.operation.HostRequest;
import qbash.contracts.operation.Source;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.text.StoredText;
import qbash.contracts.text.Urls;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.transport.OpenRequest;
import qbash.runtime.transport.ServiceClient;

/** A sync's requests. The token service sends them, through its guard, and adds the account's credential to those under its URL. */
final class SourceClient {
    private static final Duration REQUEST_TIMEOUT = Duration.ofMinutes(30);
    private static final Duration MAX_SYNC_TIME = Duration.ofHours(6);
    private static final Duration MAX_PAUSE = Duration.ofMinutes(5);
    private static final int RETRIES_WHEN_THROTTLED = 6;
    private static final int RETRIES_WHEN_FAILING = 2;
    private static final int MAX_JSON_BYTES = 16 << 20;
    private static final int MAX_ERROR_BYTES = 16 << 10;
    static final int MAX_REDIRECTS = 5;

    /** {@code refusal} is the start of the body, if the status is an error's. */
    record Reply(URI url, HostRequest.Response head, InputStream body, String refusal) implements Closeable {
        int status() {
            return head.status();
        }

        Optional<String> header(String name) {
            return head.headers().getOrDefault(name.toLowerCase(Locale.ROOT), List.of()).stream()
                    .findFirst();
        }

        Optional<URI> redirect() {
            return header("Location")
                    .filter(_ -> status() / 100 == 3)
                    .flatMap(location -> Urls.resolve(url, location.replace(" ", "%20")));
        }

        byte[] read(int limit) throws IOException {
            byte[] bytes = content().readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw SourceFile.tooLarge(limit);
            }
            return bytes;
        }

        private InputStream content() throws IOException {
            return header("Content-Encoding").filter("gzip"::equalsIgnoreCase).isPresent()
                    ? new GZIPInputStream(body)
                    : body;
        }

        /** Drive says so with a 403. */
        boolean isThrottled() {
            return status() == 429
                    || (status() == 503 && header("Retry-After").isPresent())
                    || (status() == 403 && refusal.matches("(?is).*ratelimitexceeded.*"));
        }

        QbashException failure(ErrorCode code) {
            String said =
                    Json.readIfAny(refusal.getBytes(UTF_8)).at("/error/message").asText();
            return new QbashException(
                            code,
                            "%s answered HTTP %d. %s"
                                    .formatted(Urls.host(url), status(), StoredText.clean(said, 300))
                                    .strip())
                    .causedBy(new HttpFailure(status(), null));
        }

        @Override
        public void close() throws IOException {
            body.close();
        }
    }

    private final ServiceClient tokenService;
    private final FolderSourceApi.Plan plan;
    private final Path scratch;
    private final Instant deadline = Instant.now().plus(MAX_SYNC_TIME);

    SourceClient(ServiceClient tokenService, FolderSourceApi.Plan plan, Path scratch) {
        this.tokenService = tokenService;
        this.plan = plan;
        this.scratch = scratch;
    }

    /** The account's URL, with the API's own path if it has none. */
    String apiBase(String usualPath) {
        String url = requireNonNull(plan.account()).url().replaceFirst("/*(\\?.*)?$", "");
        return url.matches("https?://[^/]+") ? url + usualPath : url;
    }

    JsonNode json(String url) throws IOException {
        try (Reply reply = follow(url)) {
            JsonNode answer = reply.status() == 200 ? Json.readIfAny(reply.read(MAX_JSON_BYTES)) : Json.tree("");
            if (!answer.isObject()) {
                throw reply.status() == 200 ? unexpected() : reply.failure(ErrorCode.UPSTREAM_FAILED);
            }
            return answer;
        }
    }

    /** A page that lacks its list is no empty page. */
    static JsonNode listIn(JsonNode page, String key) {
        if (!page.path(key).isArray()) {
            throw unexpected();
        }
        return page.get(key);
    }

    static QbashException unexpected() {
        return new QbashException(
                ErrorCode.UPSTREAM_FAILED, "The answer is not what this API gives. Check the account's URL.");
    }

    static boolean hasStatus(QbashException failure, Set<Integer> statuses) {
        return failure.upstream() != null
                && statuses.contains(failure.upstream().status());
    }

    SourceFile.Content download(String url, FileKind kind) throws IOException {
        try (Reply reply = follow(url)) {
            if (reply.status() != 200) {
                throw reply.failure(reply.isThrottled() ? ErrorCode.UPSTREAM_FAILED : ErrorCode.UNREADABLE_FILE);
            }
            InputStream limited = BoundedInputStream.builder()
                    .setInputStream(reply.content())
                    .setMaxCount(SourceFile.MAX_BYTES + 1)
                    .get();
            long size = Files.copy(limited, scratch, StandardCopyOption.REPLACE_EXISTING);
            return new SourceFile.Content(kind, size, () -> Files.newInputStream(scratch), null);
        }
    }

    Reply follow(String address) throws IOException {
        URI url = Urls.parse(address).orElseThrow(SourceClient::unexpected);
        for (int redirects = 0; ; redirects++) {
            Reply reply = send("GET", url, Map.of(), null);
            if (reply.redirect().isEmpty() || redirects == MAX_REDIRECTS) {
                return reply;
            }
            reply.close();
            url = reply.redirect().get();
        }
    }

    /** It waits and tries again while the host throttles it, and briefly if the host fails. It follows no redirect. */
    Reply send(String method, URI url, Map<String, String> headers, byte @Nullable [] body) throws IOException {
        for (int retries = 0; ; retries++) {
            Reply reply = sendOnce(method, url, headers, body);
            Duration pause = pauseAskedBy(reply).orElse(Duration.ofSeconds(1L << retries));
            int allowed =
                    reply.isThrottled() ? RETRIES_WHEN_THROTTLED : reply.status() >= 500 ? RETRIES_WHEN_FAILING : 0;
            if (retries >= allowed || pause.compareTo(MAX_PAUSE) > 0) {
                return reply;
            }
            Blocking.sleep(pause);
        }
    }

    private static Optional<Duration> pauseAskedBy(Reply reply) {
        return reply.header("Retry-After")
                .map(value -> HttpFailure.of(reply.status(), value).retryAfter())
                .map(Duration::ofSeconds);
    }

    private Reply sendOnce(String method, URI url, Map<String, String> headers, byte @Nullable [] body)
            throws IOException {
        if (Instant.now().isAfter(deadline)) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The sync has taken %d hours. The next goes on from here.".formatted(MAX_SYNC_TIME.toHours()));
        }
        HostRequest request = new HostRequest(
                url.toString(),
                headers,
                null,
                body == null ? null : Base64.getEncoder().encodeToString(body),
                null,
                null);
        ServiceClient.Request sending = tokenService
                .post(HostApi.SOURCE_STREAMS, new HostApi.SourceCall(plan.member(), accountFor(url), method, request))
                .as(plan.member())
                .repeatable(true)
                .timeout(REQUEST_TIMEOUT);
        Reply reply = Blocking.await(sending.open()
                .compose(open -> sending.succeeded(open)
                        .map(response -> new Reply(
                                url,
                                requireNonNull(OpenRequest.decode(
                                                        response.getHeader(OpenRequest.ANSWER_HEADER), SdkAnswer.class)
                                                .value())
                                        .read(HostRequest.Response.class),
                                new FilterInputStream(open.input()) {
                                    @Override
                                    public void close() {
                                        open.abandon();
                                    }
                                },
                                ""))));
        if (reply.status() < 400) {
            return reply;
        }
        try (reply) {
            return new Reply(
                    url,
                    reply.head(),
                    InputStream.nullInputStream(),
                    new String(reply.body().readNBytes(MAX_ERROR_BYTES), UTF_8));
        }
    }

    private @Nullable Source accountFor(URI url) {
        FolderSourceApi.Account account = plan.account();
        return account != null
                        && Urls.parse(account.url())
                                .filter(base -> Urls.sameOrigin(base, url)
                                        && (url.getRawPath() + "/")
                                                .startsWith(base.getRawPath().replaceFirst("/*$", "/")))
                                .isPresent()
                ? account.source()
                : null;
    }
}
