package qbash.registry.run;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "qbash.runs")
interface RunSettings {
    /** How long a runner may be silent before its runs are taken from it. */
    @WithDefault("30s")
    Duration leasePeriod();
}
