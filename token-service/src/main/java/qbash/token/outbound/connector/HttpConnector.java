package qbash.token.outbound.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.connector.ConnectorMessages.Description;
import qbash.contracts.connector.ConnectorMessages.Discover;
import qbash.contracts.connector.ConnectorType;
import qbash.contracts.connector.Redactor;
import qbash.contracts.connector.UpstreamOffer;
import qbash.contracts.connector.UpstreamOperation;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Target;
import qbash.contracts.text.StoredText;
import qbash.contracts.text.Urls;
import qbash.runtime.concurrent.Blocking;
import qbash.token.outbound.connector.openapi.ApiRequest;
import qbash.token.outbound.connector.openapi.ApiResponseMapper;
import qbash.token.outbound.connector.openapi.GenericHttpApi;
import qbash.token.outbound.connector.openapi.OpenApiReader;
import qbash.token.outbound.connector.openapi.ParsedApi;
import qbash.token.outbound.egress.HttpFetcher;
import qbash.token.outbound.egress.LargeResponseLimiter;
import qbash.token.outbound.egress.ResultFileStore;
import qbash.token.outbound.egress.UpstreamException;
import qbash.token.outbound.egress.UpstreamSettings;
import qbash.token.outbound.grant.ResolvedAccount;
import qbash.token.outbound.vault.Endpoint;

/** HTTP APIs, with a description or without. */
@Singleton
class HttpConnector implements Connector {
    private static final Duration DESCRIPTION_TIMEOUT = Duration.ofSeconds(45);
    private static final int MAX_REDIRECTS = 5;

    private final Vertx vertx;
    private final HttpFetcher fetcher;
    private final UpstreamSettings settings;

    /** A description takes several times its size to read. */
    private final Semaphore reading = new Semaphore(1);

    HttpConnector(Vertx vertx, HttpFetcher fetcher, UpstreamSettings settings) {
        this.vertx = vertx;
        this.fetcher = fetcher;
        this.settings = settings;
    }

    @Override
    public Set<ConnectorType> types() {
        return Set.of(ConnectorType.HTTP);
    }

    @Override
    public Future<JsonNode> call(ResolvedAccount account, Endpoint endpoint, OutgoingCall outgoing) {
        Invocation call = outgoing.call().invocation();
        ApiRequest request = ApiRequest.of(
                outgoing.target(Target.Http.class).template(),
                call.arguments(),
                endpoint.url(),
                endpoint.headers(),
                endpoint.security());
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(request.headers());
        if (call.running() != null) {
            headers.put(
                    CallContext.DEPTH_HEADER, Integer.toString(call.running().depth() + 1));
        }
        return fetcher.fetch(
                        new HttpFetcher.Request(
                                HttpMethod.valueOf(request.method()), request.url(), headers, request.body()),
                        settings.callTimeout(),
                        settings.maxResultSize().asLongValue(),
                        outgoing.cancelled(),
                        response -> present(response, endpoint, outgoing.files()))
                .recover(failure -> Future.failedFuture(
                        failure instanceof QbashException ? HttpFetcher.explain(failure, call.writes()) : failure));
    }

    private static JsonNode present(HttpFetcher.Response response, Endpoint endpoint, ResultFileStore files) {
        // Before it goes into a file, or is cut short with half a credential left.
        byte[] body = (response.status() < 300
                        ? endpoint.redactor()
                        : endpoint.redactor().forErrors())
                .bytes(response.body().getBytes());
        if (response.status() == 401 || response.status() == 403) {
            String said = StoredText.clean(new String(body, UTF_8), 500);
            UpstreamException refusal = UpstreamException.ofStatus(
                    response.status(), response.headers(), Json.object().put("message", said));
            if (UpstreamException.is(refusal, UpstreamException.Kind.UNAUTHORIZED)) {
                throw refusal;
            }
        }
        JsonNode result = ApiResponseMapper.of(response.status(), response.headers(), body, files);
        return LargeResponseLimiter.isLarge(body.length) ? endpoint.redactor().compact(result, Set.of()) : result;
    }

    @Override
    public Future<DiscoveryResult> discover(ResolvedAccount account, Endpoint endpoint, Discover request) {
        Description wanted = request.description();
        if (wanted == null) {
            return Future.succeededFuture(new DiscoveryResult(
                    request.described() ? null : UpstreamOffer.of(GenericHttpApi.OPERATIONS), List.of()));
        }
        Future<byte[]> document = wanted.base64() != null
                ? Future.succeededFuture(Base64.getDecoder().decode(wanted.base64()))
                : download(requireNonNull(endpoint.description()), endpoint, MAX_REDIRECTS);
        return document.compose(bytes -> Blocking.offLoop(vertx, () -> read(bytes, wanted)))
                .map(api -> new DiscoveryResult(
                        UpstreamOffer.of(api.operations().stream()
                                .map(operation -> redacted(operation, endpoint.redactor()))
                                .toList()),
                        Stream.concat(api.warnings().stream(), securityWarnings(api, endpoint))
                                .map(endpoint.redactor()::text)
                                .toList()));
    }

    /** Some vendors put the reader's own key into their description, as a default. */
    private static UpstreamOperation redacted(UpstreamOperation operation, Redactor redactor) {
        return new UpstreamOperation(
                operation.name(),
                redactor.text(operation.description()),
                redactor.result(operation.inputSchema()),
                operation.writes(),
                operation.annotations(),
                operation.route());
    }

    private ParsedApi read(byte[] document, Description wanted) {
        reading.acquireUninterruptibly();
        try {
            return OpenApiReader.read(document, wanted.tags(), wanted.operations(), settings.maxOperations());
        } finally {
            reading.release();
        }
    }

    private static Stream<String> securityWarnings(ParsedApi api, Endpoint endpoint) {
        String schemes = api.schemes().stream()
                .map(scheme -> "%s (%s)".formatted(scheme.name(), scheme.description()))
                .collect(Collectors.joining("; "));
        if (!endpoint.hasCredential() && endpoint.oauth() == null && !schemes.isEmpty()) {
            return Stream.of(
                    "it has no credential; give one under 'security', 'headers' or 'oauth' (in the console, under Advanced settings). The description's schemes are "
                            + schemes);
        }
        return endpoint.security().keySet().stream()
                .filter(name ->
                        api.schemes().stream().noneMatch(scheme -> scheme.name().equals(name)))
                .map(name -> "no chosen operation uses the security scheme '%s', so its credential is not sent. %s"
                        .formatted(name, schemes.isEmpty() ? "Give it under 'headers'" : "They use " + schemes));
    }

    /** The account's headers go only to the account's own origin. */
    private Future<byte[]> download(URI url, Endpoint endpoint, int redirectsLeft) {
        Map<String, String> headers = Urls.sameOrigin(url, endpoint.url()) ? endpoint.headers() : Map.of();
        return fetcher.fetch(
                        HttpFetcher.Request.get(url, headers),
                        DESCRIPTION_TIMEOUT,
                        settings.maxDescriptionSize().asLongValue())
                .recover(failure -> Future.failedFuture(HttpFetcher.explain(failure, false)))
                .compose(response -> response.status() == 200
                        ? Future.succeededFuture(response.body().getBytes())
                        : download(
                                Optional.ofNullable(response.headers().get("Location"))
                                        .filter(_ -> response.status() / 100 == 3 && redirectsLeft > 0)
                                        .flatMap(location -> Urls.resolve(url, location))
                                        .orElseThrow(() -> new QbashException(
                                                ErrorCode.UPSTREAM_FAILED,
                                                "%s answered HTTP %d when asked for the description."
                                                        .formatted(Urls.host(url), response.status()))),
                                endpoint,
                                redirectsLeft - 1));
    }
}
