package qbash.runner.packages;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "qbash.packages")
interface PackageSettings {
    /** The installer. */
    @WithDefault("uv")
    String uv();

    /** A Python package index, or {@code off}. Credentials may go in the URL. */
    @WithDefault("https://pypi.org/simple")
    String index();

    @WithDefault("10m")
    Duration installTimeout();

    /** One task's packages, installed. */
    @WithDefault("1G")
    MemorySize maxSetSize();

    /** Past this, the sets that have gone unused longest are removed. */
    @WithDefault("4G")
    MemorySize maxTotalSize();
}
