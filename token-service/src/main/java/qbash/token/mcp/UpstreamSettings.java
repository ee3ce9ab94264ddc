package qbash.token.mcp;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "qbash.connectors")
public interface UpstreamSettings {
    /** How long an upstream has to answer a tool call. */
    @WithDefault("5m")
    Duration callTimeout();

    /** How long it has to open a session, or to list all its tools. */
    @WithDefault("15s")
    Duration connectTimeout();

    /** The most that it may send in answer to one request. */
    @WithDefault("16M")
    MemorySize maxResultSize();
}
