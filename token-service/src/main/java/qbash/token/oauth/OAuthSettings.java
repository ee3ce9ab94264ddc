package qbash.token.oauth;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.util.Set;

@ConfigMapping(prefix = "qbash.oauth")
interface OAuthSettings {
    /** Private schemes that a redirect may have, besides those that are a reversed domain name. */
    @WithDefault("cursor")
    Set<String> redirectSchemes();

    /** From one address. */
    @WithDefault("100")
    int registrationsPerHour();

    /** {@code iss} is always sent. Codex 0.143 to 0.146 loses it, and then fails if the metadata promised it. */
    @WithDefault("true")
    boolean advertiseIss();
}
