package qbash.gateway;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;

@ConfigMapping(prefix = "qbash.gateway")
public interface GatewaySettings {
    /** The address at which clients reach the gateway. Set it as {@code QBASH_PUBLIC_URL}. */
    URI publicUrl();

    /** The largest MCP or API request. */
    @WithDefault("10M")
    MemorySize maxBodySize();

    /** How many characters of a task's output one result holds. */
    @WithDefault("50000")
    int outputWindow();
}
