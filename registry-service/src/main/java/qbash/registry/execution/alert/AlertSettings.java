package qbash.registry.execution.alert;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "qbash.alerts")
interface AlertSettings {

    /** After a task's first alert, its other failures are sent as one summary for each such period. With 0, each is sent by itself. */
    @WithDefault("1h")
    Duration summaryPeriod();
}
