package qbash.gateway.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpHeaders;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Authentication;
import qbash.contracts.credential.Scope;
import qbash.contracts.credential.TokenMessages.Identity;
import qbash.contracts.credential.TokenMessages.TokenHash;
import qbash.contracts.credential.Tokens;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.RunMode;
import qbash.contracts.packages.Admission;
import qbash.contracts.packages.PackageApi;
import qbash.contracts.packages.Preset;
import qbash.contracts.packages.ServerArea;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Headers;
import qbash.gateway.backend.TokenClient;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.AuthContext;
import qbash.runtime.cache.FreshCache;
import qbash.runtime.transport.ApiClient;
import qbash.runtime.transport.ServiceClientFactory;

/** Makes the {@link AccessCheck} of each way in. Tokens go no further than this class: other services see only their hashes. */
@Singleton
public class RequestAuthorizer {

    private final FreshCache<TokenHash, Identity> identities;
    private final FreshCache<UUID, Identity> identitiesById;
    private final FreshCache<Admission.ToServer, Admission> servers;
    private final FreshCache<Admission.ToServerByApi, Admission> serversByApi;
    private final FreshCache<Admission.ToPreset, Admission> presets;
    private final FreshCache<Admission.ToTask, Admission> tasks;
    private final FreshCache<Admission.ToFolder, Admission> folders;
    private final FreshCache<Admission.ToGraph, Admission> graphs;
    private final FreshCache<Admission.ToApp, Admission> apps;
    private final FreshCache<Admission.ToGuardrail, Admission> guardrails;
    private final FreshCache<Admission.ToFolderModel, Admission> folderModels;
    private final FreshCache<Admission.ToViews, Admission> views;
    private final FreshCache<TokenHash, Admission> bindings;

    RequestAuthorizer(TokenClient tokens, ServiceClientFactory clients) {
        ApiClient<PackageApi> registry = clients.of(PackageApi.class);
        this.identities = new FreshCache<>(tokens::identify);
        this.identitiesById = new FreshCache<>(tokens::identifyAgain);
        this.servers = cached(registry, PackageApi::admitToServer);
        this.serversByApi = cached(registry, PackageApi::admitToServerByApi);
        this.presets = cached(registry, PackageApi::admitToPreset);
        this.tasks = cached(registry, PackageApi::admitToTask);
        this.folders = cached(registry, PackageApi::admitToFolder);
        this.graphs = cached(registry, PackageApi::admitToGraph);
        this.apps = cached(registry, PackageApi::admitToApp);
        this.guardrails = cached(registry, PackageApi::admitToGuardrail);
        this.folderModels = cached(registry, PackageApi::admitToFolderModel);
        this.views = cached(registry, PackageApi::admitToViews);
        this.bindings = cached(registry, PackageApi::admitToBindings);
    }

    private static <K> FreshCache<K, Admission> cached(
            ApiClient<PackageApi> registry, BiFunction<PackageApi, K, Admission> admit) {
        return new FreshCache<>(wanted -> registry.call(api -> admit.apply(api, wanted)));
    }

    public AccessCheck toServer(MultiMap headers, ServerArea area, String slug) {
        return withToken(
                headers,
                Scope.TOOLS_CALL,
                identity -> servers.get(new Admission.ToServer(identity.caller(), area, slug, identity.serverId())));
    }

    public AccessCheck toPreset(MultiMap headers, Preset preset) {
        return withToken(headers, preset.scopes().getFirst(), identity -> {
            preset.scopes().forEach(identity.limits()::require);
            return presets.get(new Admission.ToPreset(identity.caller(), preset, identity.serverId()));
        });
    }

    public AccessCheck toServerByApi(MultiMap headers, String server) {
        return withPlatformKey(
                headers, Scope.TOOLS_CALL, caller -> serversByApi.get(new Admission.ToServerByApi(caller, server)));
    }

    public AccessCheck toPresetByApi(MultiMap headers, Preset preset) {
        return withPlatformKey(
                headers,
                preset.scopes().getFirst(),
                caller -> presets.get(new Admission.ToPreset(caller, preset, null)));
    }

    public AccessCheck toViews(MultiMap headers, String account, Scope scope) {
        return withPlatformKey(headers, scope, caller -> views.get(new Admission.ToViews(caller, account)));
    }

    public AccessCheck toApp(MultiMap headers, String app, boolean draft) {
        return withPlatformKey(headers, Scope.TOOLS_CALL, caller -> apps.get(new Admission.ToApp(caller, app, draft)));
    }

    /** With a platform key, or with a key of that task, which starts only its published revision. */
    public AccessCheck toTask(MultiMap headers, String task, RunMode mode, @Nullable Integer revision) {
        return withToken(
                headers,
                Scope.TOOLS_CALL,
                identity -> tasks.get(new Admission.ToTask(identity.caller(), task, mode, revision))
                        .transform(admitted -> {
                            if (admitted.failed()
                                    || mode != RunMode.LIVE
                                    || !admitted.result().packageKey().id().equals(identity.serverId())) {
                                requirePlatformKey(identity);
                            }
                            return admitted.failed()
                                    ? Future.failedFuture(admitted.cause())
                                    : Future.succeededFuture(admitted.result());
                        }));
    }

    public AccessCheck toGuardrail(MultiMap headers, String guardrail) {
        return withPlatformKey(
                headers, Scope.TOOLS_CALL, caller -> guardrails.get(new Admission.ToGuardrail(caller, guardrail)));
    }

    /** For the guardrails of someone's organization, which the official server has like any package. */
    public AccessCheck toOrganization(Caller member) {
        return onBehalfOf(
                CallContext.unattended(member),
                () -> presets.get(new Admission.ToPreset(member, Preset.OFFICIAL, null)));
    }

    public AccessCheck toFolder(MultiMap headers, String folder, boolean writes) {
        return withPlatformKey(
                headers,
                writes ? Scope.API_WRITE : Scope.API_READ,
                caller -> folders.get(new Admission.ToFolder(caller, folder, writes)));
    }

    public AccessCheck toGraph(MultiMap headers, String graph, boolean writes, boolean reviews) {
        return withPlatformKey(
                headers,
                writes ? Scope.API_WRITE : Scope.API_READ,
                caller -> graphs.get(new Admission.ToGraph(caller, graph, writes, reviews)));
    }

    /** For a running task, whose runner holds a token for the attempt. */
    public AccessCheck toBindings(MultiMap headers) {
        Future<TokenHash> token = token(headers);
        return () -> token.compose(bindings::get).compose(this::asRun);
    }

    /** A snippet has what the token that sent it has now, and nothing once that is revoked. */
    private Future<AuthContext> asRun(Admission admission) {
        UUID senderId = requireNonNull(admission.running()).snippetTokenId();
        return senderId == null
                ? Future.succeededFuture(new AuthContext(admission, Authentication.RUN, null))
                : identitiesById
                        .get(senderId)
                        .map(sender ->
                                new AuthContext(admission.limitedTo(consentOf(sender)), Authentication.RUN, senderId));
    }

    /** For a task that a call names, with the access of its caller, who has been authenticated. So are the next four. */
    AccessCheck toTask(CallContext call, String task, RunMode mode, @Nullable Integer revision) {
        return onBehalfOf(call, () -> tasks.get(new Admission.ToTask(call.caller(), task, mode, revision)));
    }

    AccessCheck toFolder(CallContext call, String folder, boolean writes) {
        return onBehalfOf(call, () -> folders.get(new Admission.ToFolder(call.caller(), folder, writes)));
    }

    AccessCheck toGraph(CallContext call, String graph, boolean writes) {
        return onBehalfOf(call, () -> graphs.get(new Admission.ToGraph(call.caller(), graph, writes, false)));
    }

    AccessCheck toGuardrail(CallContext call, String guardrail) {
        return onBehalfOf(call, () -> guardrails.get(new Admission.ToGuardrail(call.caller(), guardrail)));
    }

    public AccessCheck toFolderModel(CallContext call, UUID folderId) {
        return onBehalfOf(call, () -> folderModels.get(new Admission.ToFolderModel(call.caller(), folderId)));
    }

    private static AccessCheck onBehalfOf(CallContext call, Supplier<Future<Admission>> admit) {
        return () -> admit.get()
                .map(admission -> new AuthContext(
                        new Admission(admission.caller(), admission.packageKey(), call.running(), null),
                        call.authentication(),
                        call.tokenId()));
    }

    public Future<Identity> platformKey(MultiMap headers) {
        return anyToken(headers).map(RequestAuthorizer::requirePlatformKey);
    }

    /** It is for the caller to check what a token for one server or one task may open. */
    public Future<Identity> anyToken(MultiMap headers) {
        return token(headers).compose(identities::get);
    }

    private AccessCheck withPlatformKey(MultiMap headers, Scope scope, Function<Caller, Future<Admission>> admit) {
        return withToken(
                headers,
                scope,
                identity -> admit.apply(requirePlatformKey(identity).caller()));
    }

    private AccessCheck withToken(MultiMap headers, Scope scope, Function<Identity, Future<Admission>> admit) {
        Future<TokenHash> token = token(headers);
        return () -> token.compose(identities::get).compose(identity -> {
            identity.limits().require(scope);
            return admit.apply(identity)
                    .map(admission -> new AuthContext(
                            admission.limitedTo(consentOf(identity)), identity.authentication(), identity.tokenId()));
        });
    }

    /** A platform key opens the official server, so it has all its holder's access already. A token with no consent has none. */
    private static @Nullable Set<String> consentOf(Identity identity) {
        return identity.serverId() == null ? null : requireNonNullElse(identity.consent(), Set.of());
    }

    public static Identity requirePlatformKey(Identity identity) {
        if (identity.serverId() != null) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "This token is for one server or one task. The rest of the API needs a platform key.");
        }
        return identity;
    }

    private static Future<TokenHash> token(MultiMap headers) {
        String token = Headers.bearerToken(headers.get(HttpHeaders.AUTHORIZATION))
                .orElse(requireNonNullElse(headers.get("x-platform-key"), ""));
        return token.isEmpty()
                ? Future.failedFuture(new QbashException(
                        ErrorCode.UNAUTHENTICATED, "Send a token, as `Authorization: Bearer <token>`."))
                : Future.succeededFuture(new TokenHash(Tokens.hash(token)));
    }
}
