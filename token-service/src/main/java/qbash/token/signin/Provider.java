package qbash.token.signin;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.OidcTenantConfigBuilder;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.quarkus.oidc.runtime.OidcTenantConfig.TokenStateManager.Strategy;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import qbash.common.credential.Tokens;
import qbash.common.internal.Service;
import qbash.common.internal.ServiceSettings;

/** Has Quarkus OIDC guard one path. It meets the provider when someone first signs in, so qbash starts without it. */
@Singleton
class Provider implements TenantConfigResolver {
    static final String PATH = "/sign-in/oidc";

    private final Optional<OidcTenantConfig> tenant;

    Provider(ProviderSettings settings, ServiceSettings services) {
        // Every replica must be able to read the cookies of a sign-in that another began.
        String cookieKey = Tokens.hash("oidc/" + services.keys().get(Service.REGISTRY.toString()));
        this.tenant = settings.issuer().map(issuer -> {
            OidcTenantConfigBuilder builder = OidcTenantConfig.authServerUrl(issuer)
                    .tenantId("provider")
                    .applicationType(ApplicationType.WEB_APP)
                    .clientId(settings.clientId())
                    .authentication()
                    .redirectPath(PATH)
                    .restorePathAfterRedirect()
                    .cookiePath(PATH)
                    .allowMultipleCodeFlows(false)
                    .failOnMissingStateParam()
                    .scopes(settings.scopes())
                    .forwardParams("prompt")
                    .pkceRequired()
                    .nonceRequired()
                    .stateSecret(cookieKey)
                    .stateCookieAge(Duration.ofMinutes(30))
                    .end()
                    .tokenStateManager()
                    .strategy(Strategy.ID_TOKEN)
                    .encryptionSecret(cookieKey)
                    .end();
            settings.clientSecret().ifPresent(builder::credentials);
            return builder.build();
        });
    }

    @Override
    public Uni<OidcTenantConfig> resolve(RoutingContext exchange, OidcRequestContext<OidcTenantConfig> context) {
        return Uni.createFrom()
                .optional(tenant.filter(_ -> exchange.normalizedPath().equals(PATH)));
    }

    /** Quarkus answers a failed sign-in with a bare status, which would leave the person on an empty page. */
    void explainFailures(@Observes Router router) {
        router.route(PATH).order(Integer.MIN_VALUE).handler(exchange -> {
            HttpServerResponse response = exchange.response();
            exchange.addHeadersEndHandler(_ -> {
                if (response.getStatusCode() >= 400
                        && !requireNonNullElse(response.headers().get("Content-Type"), "")
                                .startsWith("text/html")) {
                    response.setStatusCode(303).putHeader("Location", "/sign-in?failed=true");
                }
            });
            exchange.next();
        });
    }
}
