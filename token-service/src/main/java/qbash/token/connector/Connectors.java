package qbash.token.connector;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import qbash.common.cache.FreshCache;
import qbash.common.credential.ConnectorMessages.Discover;
import qbash.common.credential.ConnectorMessages.Discovery;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.operation.Invocation;
import qbash.common.text.StoredText;
import qbash.token.mcp.McpClient;
import qbash.token.mcp.UpstreamFailure;
import qbash.token.mcp.UpstreamSettings;
import qbash.token.outbound.OutboundHttp;
import qbash.token.vault.Endpoint;
import qbash.token.vault.Vault;

/** Makes the calls that need an account's credentials. Everything that comes back is redacted here. */
@Singleton
class Connectors {
    private static final Duration IDLE_SESSION = Duration.ofMinutes(30);
    private static final int MAX_MESSAGE_BYTES = 4096;

    private record AccountKey(UUID organizationId, UUID accountId) {}

    /** Accounts share no session, and a changed secret or URL gets a new one. */
    private record SessionKey(UUID organizationId, String accountName, Endpoint endpoint) {}

    private final Vertx vertx;
    private final Vault vault;
    private final OutboundHttp outbound;
    private final UpstreamSettings settings;
    private final FreshCache<AccountKey, Endpoint> endpoints;
    private final Cache<SessionKey, McpClient> clients =
            Caffeine.newBuilder().expireAfterAccess(IDLE_SESSION).build();

    Connectors(Vertx vertx, Vault vault, OutboundHttp outbound, UpstreamSettings settings) {
        this.vertx = vertx;
        this.vault = vault;
        this.outbound = outbound;
        this.settings = settings;
        this.endpoints = new FreshCache<>(key -> offLoop(() -> vault.endpoint(key.organizationId(), key.accountId())));
    }

    Future<JsonNode> invoke(Invocation call) {
        UUID organizationId = call.caller().organizationId();
        String account = call.source().name();
        return endpoints
                .get(new AccountKey(organizationId, call.source().resourceId()))
                .compose(endpoint -> client(organizationId, account, endpoint)
                        .callTool(call.operation(), call.arguments(), call.writes())
                        .map(endpoint.redactor()::result)
                        .recover(failure -> Future.failedFuture(explain(failure, account, endpoint, call.writes()))));
    }

    Future<Discovery> discover(Discover request) {
        return offLoop(() -> vault.endpoint(request))
                .compose(endpoint -> client(request.organizationId(), request.name(), endpoint)
                        .listTools()
                        .map(tools -> UpstreamTools.toOperations(tools, endpoint.redactor()))
                        .recover(failure -> Future.failedFuture(explain(failure, request.name(), endpoint, false))))
                .map(operations -> new Discovery(operations, null))
                .otherwise(failure ->
                        new Discovery(List.of(), QbashException.from(failure).getMessage()));
    }

    private McpClient client(UUID organizationId, String account, Endpoint endpoint) {
        return clients.get(
                new SessionKey(organizationId, account, endpoint),
                _ -> new McpClient(vertx, outbound, settings, endpoint));
    }

    private static QbashException explain(Throwable failure, String account, Endpoint endpoint, boolean writes) {
        if (!(failure instanceof UpstreamFailure upstream)) {
            QbashException known = QbashException.from(failure);
            return new QbashException(
                    known.code(), "The connector '%s' was not called. %s".formatted(account, known.getMessage()));
        }
        String reason =
                StoredText.clean(endpoint.redactor().message(String.valueOf(upstream.getMessage())), MAX_MESSAGE_BYTES);
        String message = "The connector '%s' failed. %s".formatted(account, reason);
        return writes && upstream.mayHaveActed()
                ? QbashException.outcomeUnknown(message)
                : new QbashException(ErrorCode.UPSTREAM_FAILED, message);
    }

    private <T> Future<T> offLoop(Supplier<T> blocking) {
        return Future.fromCompletionStage(
                CompletableFuture.supplyAsync(blocking, Thread::startVirtualThread), vertx.getOrCreateContext());
    }
}
