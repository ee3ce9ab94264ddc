package qbash.runner.sandbox;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import java.util.Locale;

class SandboxMetrics {
    void register(@Observes StartupEvent event, MeterRegistry meters, Sandbox sandbox) {
        for (Sandbox.Mode mode : Sandbox.Mode.values()) {
            Gauge.builder("qbash.sandbox.mode", () -> sandbox.mode() == mode ? 1 : 0)
                    .description("1 for the mode that this runner is in")
                    .tag("mode", mode.name().toLowerCase(Locale.ROOT))
                    .register(meters);
        }
    }
}
