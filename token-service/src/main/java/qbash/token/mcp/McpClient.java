package qbash.token.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import qbash.common.Release;
import qbash.common.json.Json;
import qbash.common.text.Sizes;
import qbash.token.mcp.UpstreamFailure.Kind;
import qbash.token.outbound.OutboundHttp;
import qbash.token.vault.Endpoint;

/** A session with one upstream MCP server over Streamable HTTP, opened when first needed and again when it is lost. */
public final class McpClient {
    private static final String PROTOCOL_VERSION = "2025-11-25";
    private static final int MAX_REDIRECTS = 3;

    private record Session(@Nullable String id, @Nullable String protocolVersion) {
        static final Session NONE = new Session(null, null);
    }

    private final Vertx vertx;
    private final OutboundHttp outbound;
    private final UpstreamSettings settings;
    private final Endpoint endpoint;
    private final AtomicLong requestIds = new AtomicLong();
    private @Nullable Future<Session> session;

    public McpClient(Vertx vertx, OutboundHttp outbound, UpstreamSettings settings, Endpoint endpoint) {
        this.vertx = vertx;
        this.outbound = outbound;
        this.settings = settings;
        this.endpoint = endpoint;
    }

    /** A read is sent again if its connection breaks. A write never is. */
    public Future<JsonNode> callTool(String name, JsonNode arguments, boolean writes) {
        ObjectNode params = Json.object().put("name", name).set("arguments", arguments);
        Supplier<Future<JsonNode>> call = () -> request("tools/call", params, settings.callTimeout());
        return call.get()
                .recover(failure -> !writes && UpstreamFailure.is(failure, Kind.BROKEN)
                        ? call.get()
                        : Future.failedFuture(failure));
    }

    public Future<List<JsonNode>> listTools() {
        return listTools(
                Json.object(),
                new ArrayList<>(),
                settings.maxResultSize().asLongValue(),
                Instant.now().plus(settings.connectTimeout()));
    }

    /** All pages together get the time and the bytes of one answer. */
    private Future<List<JsonNode>> listTools(ObjectNode params, List<JsonNode> tools, long budget, Instant deadline) {
        return request("tools/list", params, Duration.between(Instant.now(), deadline))
                .compose(page -> {
                    page.path("tools").forEach(tools::add);
                    String cursor = page.path("nextCursor").asText("");
                    long left = budget - Json.bytes(page).length;
                    if (left < 0 || (!cursor.isEmpty() && Instant.now().isAfter(deadline))) {
                        String limit = Sizes.describe(settings.maxResultSize().asLongValue());
                        throw new UpstreamFailure(
                                Kind.UNANSWERED,
                                "Its list of tools does not end in time, or within %s.".formatted(limit));
                    }
                    return cursor.isEmpty()
                            ? Future.succeededFuture(tools)
                            : listTools(Json.object().put("cursor", cursor), tools, left, deadline);
                });
    }

    private Future<JsonNode> request(String method, JsonNode params, Duration timeout) {
        Function<Session, Future<JsonNode>> send =
                open -> post(open, message(method, params), timeout).map(McpClient::result);
        Future<Session> used = session(null);
        return used.compose(open -> send.apply(open)
                .recover(failure -> UpstreamFailure.is(failure, Kind.SESSION_GONE)
                        ? isGone(open)
                                .compose(gone -> gone ? session(used).compose(send) : Future.failedFuture(failure))
                        : Future.failedFuture(failure)));
    }

    /** An upstream may have acted and then passed on its own backend's 404. Only a dead session refuses a ping too. */
    private Future<Boolean> isGone(Session open) {
        return post(open, message("ping", Json.object()), settings.connectTimeout())
                .map(false)
                .otherwise(failure -> UpstreamFailure.is(failure, Kind.SESSION_GONE));
    }

    private synchronized Future<Session> session(@Nullable Future<Session> lost) {
        if (session == null || session.failed() || session.equals(lost)) {
            session = initialize();
        }
        return session;
    }

    private Future<Session> initialize() {
        ObjectNode params = Json.object().put("protocolVersion", PROTOCOL_VERSION);
        params.putObject("capabilities");
        params.putObject("clientInfo").put("name", "qbash").put("version", Release.VERSION);
        JsonNode initialized = envelope().put("method", "notifications/initialized");
        return post(Session.NONE, message("initialize", params), settings.connectTimeout())
                .map(answer -> new Session(
                        answer.sessionId(),
                        result(answer).path("protocolVersion").asText(PROTOCOL_VERSION)))
                .compose(opened ->
                        post(opened, initialized, settings.connectTimeout()).map(opened))
                // However the opening failed, the call that needed it has not been sent.
                .recover(failure -> Future.failedFuture(
                        failure instanceof UpstreamFailure
                                ? new UpstreamFailure(Kind.REFUSED, String.valueOf(failure.getMessage()))
                                : failure));
    }

    private Future<Exchange.Answer> post(Session open, JsonNode message, Duration timeout) {
        return post(endpoint.url(), MAX_REDIRECTS, open, message, timeout);
    }

    private Future<Exchange.Answer> post(URI url, int redirectsLeft, Session open, JsonNode message, Duration timeout) {
        JsonNode awaitedId = message.has("method") ? message.path("id") : MissingNode.getInstance();
        return outbound.open(HttpMethod.POST, url)
                .compose(request -> {
                    addHeaders(request.headers(), open);
                    return new Exchange(
                                    request,
                                    awaitedId,
                                    settings.maxResultSize().asLongValue(),
                                    asked -> answerServer(open, asked))
                            .send(vertx, message, timeout);
                })
                .compose(answer -> answer.redirect() == null
                        ? Future.succeededFuture(answer)
                        : post(
                                follow(url, answer.redirect(), redirectsLeft),
                                redirectsLeft - 1,
                                open,
                                message,
                                timeout));
    }

    private void addHeaders(MultiMap headers, Session open) {
        headers.addAll(endpoint.headers())
                .set("Content-Type", "application/json")
                .set("Accept", "application/json, text/event-stream");
        if (open.id() != null) {
            headers.set("Mcp-Session-Id", open.id());
        }
        if (open.protocolVersion() != null) {
            headers.set("MCP-Protocol-Version", open.protocolVersion());
        }
    }

    /** The request carries the account's credentials, so it goes to no origin but the account's. */
    private static URI follow(URI from, String location, int redirectsLeft) {
        URI to;
        try {
            to = from.resolve(new URI(location));
        } catch (URISyntaxException e) {
            throw new UpstreamFailure(Kind.REFUSED, "It redirects to an address that is not valid.");
        }
        if (redirectsLeft == 0
                || !from.getScheme().equals(to.getScheme())
                || !from.getRawAuthority().equals(to.getRawAuthority())) {
            throw new UpstreamFailure(
                    Kind.REFUSED, "It redirects to another origin, or in a loop. Give the account its final URL.");
        }
        return to;
    }

    /** We declare no capabilities, so all that a server may ask is whether we are there. Left unanswered, it would hang. */
    private void answerServer(Session open, JsonNode asked) {
        ObjectNode reply = envelope().set("id", asked.get("id"));
        if (asked.path("method").asText().equals("ping")) {
            reply.putObject("result");
        } else {
            reply.putObject("error").put("code", -32601).put("message", "qbash does not offer this method.");
        }
        post(open, reply, settings.connectTimeout());
    }

    private static JsonNode result(Exchange.Answer answer) {
        JsonNode response = answer.response();
        if (response.hasNonNull("error")) {
            throw new UpstreamFailure(
                    Kind.REFUSED,
                    "It answered with error %s: %s"
                            .formatted(
                                    response.at("/error/code"),
                                    response.at("/error/message").asText()));
        }
        if (!response.path("result").isObject()) {
            throw new UpstreamFailure(Kind.UNANSWERED, "Its response has no result.");
        }
        return response.path("result");
    }

    private JsonNode message(String method, JsonNode params) {
        return envelope()
                .put("id", requestIds.incrementAndGet())
                .put("method", method)
                .set("params", params);
    }

    private static ObjectNode envelope() {
        return Json.object().put("jsonrpc", "2.0");
    }
}
