package qbash.token.inbound.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.quarkus.arc.Unremovable;
import io.quarkus.oidc.AuthorizationCodeTokens;
import io.quarkus.oidc.OidcRedirectFilter;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.oidc.Redirect;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.quarkus.oidc.runtime.builders.AuthenticationConfigBuilder;
import io.quarkus.tls.BaseTlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.SSLOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import qbash.contracts.credential.Tokens;
import qbash.contracts.network.OutboundNetwork;
import qbash.contracts.network.Proxies;
import qbash.contracts.service.Service;
import qbash.runtime.transport.ServiceSettings;
import qbash.token.inbound.web.RequestParameters;

/** Has Quarkus OIDC guard one path. It meets the provider when someone first signs in, so qbash starts without it. */
@Singleton
@Unremovable
@Redirect(Redirect.Location.LOCAL_ENDPOINT_CALLBACK)
class OidcTenantResolver implements TenantConfigResolver, OidcRedirectFilter {
    static final String PATH = "/sign-in/oidc";
    static final String FAILED = "/sign-in?failed=true";
    private static final String RECEIPT = "receipt";
    private static final String TLS = "identity-provider";

    private final String cookieKey;
    private final OidcSettings settings;
    private final OidcProviderClient provider;
    private final Proxies proxies;

    OidcTenantResolver(
            OidcSettings settings,
            ServiceSettings services,
            OidcProviderClient provider,
            OutboundNetwork network,
            TlsConfigurationRegistry tls) {
        this.proxies = network.proxies();
        tls.register(TLS, new BaseTlsConfiguration() {
            @Override
            public TrustOptions getTrustStoreOptions() {
                return TrustOptions.wrap(network.trust());
            }

            @Override
            public SSLOptions getSSLOptions() {
                return new SSLOptions();
            }
        });
        // Every replica must be able to read the cookies of a sign-in that another began.
        this.cookieKey = Tokens.hash("oidc/" + services.keys().get(Service.REGISTRY.toString()));
        this.settings = settings;
        this.provider = provider;
    }

    @Override
    public Uni<OidcTenantConfig> resolve(RoutingContext exchange, OidcRequestContext<OidcTenantConfig> context) {
        return settings.issuer().isPresent() && exchange.normalizedPath().equals(PATH)
                ? context.runBlocking(() -> tenant(provider.metadata()))
                : Uni.createFrom().nullItem();
    }

    private OidcTenantConfig tenant(OidcMetadata metadata) {
        OidcTenantConfigBuilder builder = OidcTenantConfig.authServerUrl(
                        settings.issuer().orElseThrow())
                .tenantId(metadata.dialect().name().toLowerCase(Locale.ROOT))
                .applicationType(ApplicationType.WEB_APP)
                .clientId(settings.clientId())
                .tlsConfigurationName(TLS)
                .tokenStateManager()
                .encryptionSecret(cookieKey)
                .end();
        settings.clientSecret().ifPresent(builder::credentials);
        proxies.forUrl(URI.create(settings.issuer().orElseThrow()))
                .ifPresent(proxy -> builder.proxy(proxy.host(), proxy.port(), proxy.user(), proxy.password()));
        AuthenticationConfigBuilder flow = builder.authentication()
                .redirectPath(PATH)
                .restorePathAfterRedirect()
                .cookiePath(PATH)
                .allowMultipleCodeFlows(false)
                .failOnMissingStateParam()
                .pkceRequired()
                .nonceRequired()
                .stateSecret(cookieKey)
                .stateCookieAge(Duration.ofMinutes(30));
        Set<String> scopes = new LinkedHashSet<>(settings.scopes());
        boolean offline = provider.wantsRefreshTokens();
        if (metadata.dialect() != OidcMetadata.Dialect.GOOGLE) {
            flow.forwardParams("prompt");
            if (offline) {
                scopes.add(OidcMetadata.OFFLINE_ACCESS);
            }
        } else if (offline) {
            // Google gives a refresh token only with its consent page.
            flow.extraParams(Map.of("access_type", "offline", "prompt", "select_account consent"));
        } else {
            // It has no prompt=login. Its list of accounts lets someone who has signed out choose another.
            flow.extraParam("prompt", "select_account");
        }
        return flow.scopes(List.copyOf(scopes)).end().build();
    }

    /** Quarkus has redeemed the code, and sends the browser back here with a cookie that names the tokens. */
    @Override
    public void filter(OidcRedirectContext redirect) {
        AuthorizationCodeTokens tokens = redirect.routingContext().get(AuthorizationCodeTokens.class.getName());
        redirect.additionalQueryParams().add(RECEIPT, receipt(tokens.getIdToken()));
    }

    /** Other ports of the host are sent that cookie too. Only the browser that brought the code has the receipt. */
    boolean hasReceipt(RequestParameters query, String idToken) {
        return MessageDigest.isEqual(
                query.find(RECEIPT).orElse("").getBytes(UTF_8), receipt(idToken).getBytes(UTF_8));
    }

    private String receipt(String idToken) {
        return Tokens.hash(Tokens.hash(idToken) + cookieKey);
    }

    /** Quarkus answers a failed sign-in with a bare status, which would leave the person on an empty page. */
    void explainFailures(@Observes Router router) {
        router.route(PATH).order(Integer.MIN_VALUE).handler(exchange -> {
            HttpServerResponse response = exchange.response();
            exchange.addHeadersEndHandler(_ -> {
                if (response.getStatusCode() >= 400
                        && !requireNonNullElse(response.headers().get("Content-Type"), "")
                                .startsWith("text/html")) {
                    response.setStatusCode(303).putHeader("Location", FAILED);
                }
            });
            exchange.next();
        });
    }
}
