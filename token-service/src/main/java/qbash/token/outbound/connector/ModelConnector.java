package qbash.token.outbound.connector;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import qbash.contracts.connector.ConnectorMessages.Discover;
import qbash.contracts.connector.ConnectorType;
import qbash.contracts.connector.UpstreamOffer;
import qbash.contracts.connector.UpstreamOperation;
import qbash.contracts.json.Json;
import qbash.contracts.model.Chat;
import qbash.contracts.model.ModelUsageApi;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.ToolResults;
import qbash.runtime.concurrent.BestEffort;
import qbash.runtime.concurrent.Blocking;
import qbash.token.outbound.connector.model.ChatClient;
import qbash.token.outbound.connector.model.ModelCheck;
import qbash.token.outbound.connector.model.ProviderHttpClient;
import qbash.token.outbound.connector.model.ReasoningCipher;
import qbash.token.outbound.egress.HttpFetcher;
import qbash.token.outbound.egress.UpstreamSettings;
import qbash.token.outbound.grant.ResolvedAccount;
import qbash.token.outbound.vault.Endpoint;
import qbash.token.outbound.vault.VaultCipher;

/** Models' providers. */
@Singleton
class ModelConnector implements Connector {
    private final Vertx vertx;
    private final HttpFetcher fetcher;
    private final ModelUsageApi modelUsage;
    private final UpstreamSettings settings;
    private final VaultCipher cipher;

    ModelConnector(
            Vertx vertx, HttpFetcher fetcher, ModelUsageApi modelUsage, UpstreamSettings settings, VaultCipher cipher) {
        this.vertx = vertx;
        this.fetcher = fetcher;
        this.modelUsage = modelUsage;
        this.settings = settings;
        this.cipher = cipher;
    }

    @Override
    public Set<ConnectorType> types() {
        return Set.of(ConnectorType.OPENAI, ConnectorType.ANTHROPIC);
    }

    @Override
    public Future<JsonNode> call(ResolvedAccount account, Endpoint endpoint, OutgoingCall outgoing) {
        Invocation call = outgoing.call().invocation();
        Target.Model model = outgoing.target(Target.Model.class);
        ProviderHttpClient http =
                new ProviderHttpClient(fetcher, settings, endpoint, outgoing.cancelled(), outgoing.progress());
        return Blocking.offLoop(vertx, () -> {
            modelUsage.requireRoom(call.caller());
            ChatClient client = new ChatClient(
                    account.connection().type(),
                    http,
                    model,
                    new ReasoningCipher(cipher, account.selector().account()));
            Chat.Reply reply = client.chat(
                    call.read(Chat.Request.class),
                    usage -> count(new Chat.Spending(
                            call.caller(),
                            call.running() == null
                                    ? null
                                    : call.running().attempt().runId(),
                            call.source().resourceId(),
                            model.name(),
                            usage)));
            return ToolResults.text(reply.content()).set("structuredContent", Json.tree(reply));
        });
    }

    @Override
    public Future<DiscoveryResult> discover(ResolvedAccount account, Endpoint endpoint, Discover request) {
        ProviderHttpClient http = new ProviderHttpClient(
                fetcher, settings, endpoint, Promise.promise().future(), null);
        return Blocking.offLoop(vertx, () -> {
            List<String> warnings = ModelCheck.warningFor(account.connection().type(), http, request.model()).stream()
                    .toList();
            return new DiscoveryResult(
                    UpstreamOffer.of(List.of(UpstreamOperation.of(BuiltInOperations.CHAT))), warnings);
        });
    }

    /** A reply that has been paid for is not thrown away because it could not be counted. */
    private void count(Chat.Spending spending) {
        BestEffort.attempt("A model's tokens were not counted.", () -> modelUsage.add(spending));
    }
}
