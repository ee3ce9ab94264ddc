package qbash.runner.packages;

import io.quarkus.runtime.annotations.ConfigDocDefault;
import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "qbash.packages")
interface PackageSettings {
    /** The uv program, which installs tasks' packages. */
    @WithDefault("uv")
    String uv();

    /** A Python package index, or {@code off}. Credentials may go in the URL. */
    @WithDefault("https://pypi.org/simple")
    @ConfigDocDefault("PyPI")
    String index();

    /** How long one task's packages may take to install. */
    @WithDefault("10m")
    Duration installTimeout();

    /** The size of one task's packages, installed. */
    @WithDefault("1G")
    MemorySize maxSetSize();

    /** The size of all the packages that a runner keeps. Past it, the sets that have gone unused longest are removed. */
    @WithDefault("4G")
    MemorySize maxTotalSize();
}
