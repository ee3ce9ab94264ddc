package qbash.gateway.ratelimit;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

@ConfigMapping(prefix = "qbash.rate-limit")
public interface RateLimitSettings {
    /** How many calls a second one person may keep making to one server. */
    @WithDefault("100")
    double perSecond();

    /** How many calls one person may make to one server at once, after a pause. */
    @WithDefault("500")
    int burst();
}
