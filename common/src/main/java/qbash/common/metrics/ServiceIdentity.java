package qbash.common.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.config.MeterFilter;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import qbash.common.Release;
import qbash.common.internal.Component;

/** Says whose metrics these are. */
class ServiceIdentity {
    @Produces
    @Singleton
    MeterFilter component(Component component) {
        return MeterFilter.commonTags(Tags.of("component", component.name()));
    }

    void register(@Observes StartupEvent event, MeterRegistry meters) {
        Gauge.builder("qbash.build.info", () -> 1)
                .description("1 for each replica, with its version")
                .tag("version", Release.VERSION)
                .register(meters);
    }
}
