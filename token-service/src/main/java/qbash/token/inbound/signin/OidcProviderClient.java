package qbash.token.inbound.signin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.context.ApplicationScoped;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.text.Urls;

/** What qbash asks of the identity provider, besides the code flow that Quarkus runs. Each call blocks. */
@ApplicationScoped
public class OidcProviderClient {
    private static final Logger LOG = Logger.getLogger(OidcProviderClient.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_BYTES = 2 * 1024 * 1024;

    /** A refresh token is no longer good. Any other error may be the provider's own, or in qbash's settings. */
    private static final Set<String> REFUSALS = Set.of("invalid_grant", "access_denied");

    private record Reply(int status, JsonNode body) {}

    private final HttpClient http;
    private final OutboundNetwork network;
    private final OidcSettings settings;
    private volatile @Nullable OidcMetadata metadata;

    OidcProviderClient(OidcSettings settings, OutboundNetwork network) {
        this.http = network.client().build();
        this.network = network;
        this.settings = settings;
    }

    OidcMetadata metadata() {
        OidcMetadata known = metadata;
        if (known == null) {
            String address = settings.address().orElseThrow() + "/.well-known/openid-configuration";
            known = new OidcMetadata(read(network.request(URI.create(address)), "issuer", "its settings"));
            metadata = known;
        }
        return known;
    }

    /** Nothing if the provider has no such endpoint. */
    Optional<JsonNode> userInfo(String accessToken) {
        return metadata()
                .endpoint("userinfo_endpoint")
                .map(url -> read(bearing(accessToken, url), "sub", "your profile"));
    }

    /**
     * The ids of all of a person's groups in Entra. The address in the token is not used, since it can be that of a
     * retired API. Entra's UserInfo endpoint is on Microsoft Graph in every cloud.
     */
    JsonNode entraGroups(String accessToken) {
        URI url = metadata().endpoint("userinfo_endpoint").orElseThrow().resolve("/v1.0/me/getMemberGroups");
        HttpRequest.Builder request = bearing(accessToken, url)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString("{\"securityEnabledOnly\": false}"));
        return read(request, "value", "your groups, which are too many for a token")
                .path("value");
    }

    boolean wantsRefreshTokens() {
        return !settings.checkInterval().isZero() && metadata().offersOfflineAccess();
    }

    /** Gives the refresh token to use next, or nothing if the provider refuses this one. It fails if the provider does neither. */
    Optional<String> refresh(String refreshToken) {
        HttpRequest.Builder request = network.request(
                        metadata().endpoint("token_endpoint").orElseThrow())
                .header("Content-Type", "application/x-www-form-urlencoded");
        String form = "grant_type=refresh_token&refresh_token=" + Urls.encode(refreshToken);
        if (settings.clientSecret().isPresent()) {
            // As Quarkus sends them at a sign-in.
            byte[] credentials =
                    (settings.clientId() + ":" + settings.clientSecret().get()).getBytes(UTF_8);
            request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
        } else {
            form += "&client_id=" + Urls.encode(settings.clientId());
        }
        Reply reply = send(request.POST(HttpRequest.BodyPublishers.ofString(form)));
        String error = reply.body().path("error").asText();
        if (reply.status() == 200 && reply.body().has("access_token")) {
            return Optional.of(reply.body().path("refresh_token").asText(refreshToken));
        }
        if (reply.status() / 100 == 4 && reply.status() != 429 && REFUSALS.contains(error)) {
            return Optional.empty();
        }
        throw new QbashException(
                ErrorCode.UPSTREAM_FAILED,
                "It answered HTTP %d %s"
                                .formatted(reply.status(), error.matches("\\w{1,50}") ? error : "")
                                .strip() + ".");
    }

    private HttpRequest.Builder bearing(String accessToken, URI url) {
        return network.request(url).header("Authorization", "Bearer " + accessToken);
    }

    private JsonNode read(HttpRequest.Builder request, String key, String what) {
        Reply reply = send(request);
        if (reply.status() != 200 || !reply.body().has(key)) {
            LOG.warnf("%s answered HTTP %d, with no '%s'", request.build().uri(), reply.status(), key);
            throw new QbashException(
                    ErrorCode.UPSTREAM_FAILED,
                    "Your identity provider did not give %s (HTTP %d). Try again, or ask whoever runs qbash."
                            .formatted(what, reply.status()));
        }
        return reply.body();
    }

    private Reply send(HttpRequest.Builder builder) {
        HttpRequest request = builder.header("Accept", "application/json").build();
        CompletableFuture<HttpResponse<byte[]>> pending = http.sendAsync(
                request, HttpResponse.BodyHandlers.limiting(HttpResponse.BodyHandlers.ofByteArray(), MAX_BYTES));
        try {
            HttpResponse<byte[]> response = pending.copy()
                    .orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            return new Reply(response.statusCode(), Json.readIfAny(response.body()));
        } catch (CompletionException failure) {
            pending.cancel(true);
            LOG.warnf("%s gave no answer: %s", request.uri(), failure.getCause());
            throw new QbashException(
                    ErrorCode.UPSTREAM_FAILED, "Your identity provider did not answer. Try again shortly.");
        }
    }
}
