package qbash.token.outbound.connector.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.text.Sizes;
import qbash.contracts.text.StoredText;
import qbash.contracts.text.Urls;
import qbash.runtime.concurrent.Blocking;
import qbash.token.outbound.egress.HttpFetcher;
import qbash.token.outbound.egress.UpstreamException;
import qbash.token.outbound.egress.UpstreamSettings;
import qbash.token.outbound.vault.Endpoint;

/** Sends requests to a model's provider through the egress guard, with the account's address and credential. It blocks. */
public final class ProviderHttpClient {
    private static final int RETRIES = 2;
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final int MAX_REASON_BYTES = 1_000;

    /** A stream wraps each token in some 300 bytes, so it may be this many times the largest result. */
    private static final int STREAM_ALLOWANCE = 4;

    /** The errors inside a stream that stand for HTTP 429 or 5xx. */
    private static final Pattern PASSING_ERROR =
            Pattern.compile("overloaded_error|api_error|server_error|rate_limit_\\w+|429|5\\d\\d");

    /** {@code failure} is null only if the provider has answered as it should. */
    record Answer(
            int status,
            JsonNode body,
            @Nullable UpstreamException failure,
            @Nullable String retryAfter) {
        boolean mayPass() {
            return status == 429
                    || status >= 500
                    || Stream.of("/error/type", "/error/code")
                            .anyMatch(key -> status == 200
                                    && PASSING_ERROR
                                            .matcher(body.at(key).asText())
                                            .matches());
        }
    }

    private final HttpFetcher fetcher;
    private final UpstreamSettings settings;
    private final Endpoint endpoint;
    private final Future<?> cancelled;
    private final @Nullable Consumer<JsonNode> progress;

    public ProviderHttpClient(
            HttpFetcher fetcher,
            UpstreamSettings settings,
            Endpoint endpoint,
            Future<?> cancelled,
            @Nullable Consumer<JsonNode> progress) {
        this.fetcher = fetcher;
        this.settings = settings;
        this.endpoint = endpoint;
        this.cancelled = cancelled;
        this.progress = progress;
    }

    Endpoint endpoint() {
        return endpoint;
    }

    /** Gives the whole reply, streamed or not. A provider that is busy or over its rate is asked again, as its own SDK would. */
    JsonNode post(ProviderApi api, JsonNode body) {
        HttpFetcher.Request request = request(HttpMethod.POST, api, api.path(), Json.bytes(body));
        for (int retry = 0; ; retry++) {
            Answer answer = await(fetcher.fetchSlow(
                    request,
                    settings.callTimeout(),
                    STREAM_ALLOWANCE * maxBytes(),
                    cancelled,
                    progress == null ? _ -> {} : new PartialReply(api, progress),
                    response -> read(api, response)));
            if (answer.failure() == null) {
                return answer.body();
            }
            String asked = requireNonNullElse(answer.retryAfter(), "");
            Duration pause = Duration.ofSeconds(asked.matches("\\d{1,9}") ? Long.parseLong(asked) : 1L << retry);
            if (retry == RETRIES || !answer.mayPass() || pause.compareTo(LONGEST_PAUSE) > 0) {
                throw answer.failure();
            }
            Blocking.sleep(pause);
        }
    }

    Answer get(ProviderApi api, String path) {
        return await(fetcher.fetch(
                request(HttpMethod.GET, api, path, new byte[0]),
                settings.connectTimeout(),
                maxBytes(),
                cancelled,
                response -> read(api, response)));
    }

    private long maxBytes() {
        return settings.maxResultSize().asLongValue();
    }

    private HttpFetcher.Request request(HttpMethod method, ProviderApi api, String path, byte[] body) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (body.length > 0) {
            headers.put("Content-Type", "application/json");
        }
        headers.putAll(api.headers());
        headers.putAll(endpoint.headers());
        URI base = endpoint.url();
        URI url = URI.create(Urls.origin(base)
                + base.getRawPath().replaceFirst("/+$", "")
                + path
                + (base.getRawQuery() == null ? "" : "?" + base.getRawQuery()));
        return new HttpFetcher.Request(method, url, headers, body);
    }

    private static Answer await(Future<Answer> answer) {
        return Blocking.await(answer.recover(failure -> Future.failedFuture(
                failure instanceof UpstreamException ? failure : HttpFetcher.explain(failure, false))));
    }

    private Answer read(ProviderApi api, HttpFetcher.Response response) {
        boolean streamed = response.status() == 200
                && requireNonNullElse(response.headers().get("Content-Type"), "")
                        .startsWith("text/event-stream");
        byte[] whole = streamed
                ? StreamedReply.of(api, response.body())
                : response.body().getBytes();
        if (whole.length > maxBytes()) {
            throw new UpstreamException(
                    UpstreamException.Kind.UNANSWERED,
                    "Its answer is over the limit of %s.".formatted(Sizes.describe(maxBytes())));
        }
        JsonNode body = Json.readIfAny(whole);
        return new Answer(
                response.status(),
                body,
                failureOf(response, body),
                response.headers().get("Retry-After"));
    }

    private @Nullable UpstreamException failureOf(HttpFetcher.Response response, JsonNode body) {
        // Gemini puts its error in a list.
        JsonNode error = (body.isArray() ? body.path(0) : body).path("error");
        if (response.status() == 200) {
            return error.isMissingNode() || error.isNull()
                    ? null
                    : new UpstreamException(
                            UpstreamException.Kind.UNANSWERED,
                            "It failed while it answered. "
                                    + clean(error.path("message").asText(error.asText())));
        }
        String said = error.path("message").asText(response.body().toString(UTF_8));
        return UpstreamException.ofStatus(
                response.status(), response.headers(), Json.object().put("message", clean(said)));
    }

    /** For the provider's words in a message of ours. */
    String clean(String said) {
        return StoredText.clean(endpoint.redactor().message(said), MAX_REASON_BYTES);
    }
}
