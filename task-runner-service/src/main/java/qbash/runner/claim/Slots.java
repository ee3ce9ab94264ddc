package qbash.runner.claim;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import qbash.common.error.QbashException;
import qbash.common.event.CloudEvent;
import qbash.common.event.RunEvent;
import qbash.common.run.LeaseMessages.Lease;
import qbash.common.shutdown.Drain;
import qbash.common.tracing.CurrentSpan;
import qbash.common.tracing.Traceparent;
import qbash.common.tracing.Tracing;
import qbash.runner.RunnerSettings;
import qbash.runner.attempt.Attempts;
import qbash.runner.attempt.Room;
import qbash.runner.attempt.Slot;
import qbash.runner.backend.RegistryClient;
import qbash.runner.backend.RunEvents;
import qbash.runner.sandbox.Sandbox;

/** Fills the runner's slots: from Kafka's requests as they come, and by asking for whatever those missed. */
@Singleton
class Slots {
    private static final Logger LOG = Logger.getLogger(Slots.class);
    private static final Duration ASK_INTERVAL = Duration.ofMillis(500);
    private static final Duration HAND_BACK_TIME = Duration.ofSeconds(3);

    private final RegistryClient registry;
    private final Attempts attempts;
    private final Sandbox sandbox;
    private final RunEvents events;
    private final RunnerSettings settings;
    private final Drain drain;
    private final Tracing tracing;
    private final Room room;
    /** Set when runs may be waiting that no request will announce, so that a freed slot asks at once. */
    private volatile boolean backlog;

    Slots(
            RegistryClient registry,
            Attempts attempts,
            Sandbox sandbox,
            RunEvents events,
            RunnerSettings settings,
            Tracing tracing,
            Drain drain) {
        this.drain = drain;
        this.registry = registry;
        this.attempts = attempts;
        this.sandbox = sandbox;
        this.events = events;
        this.settings = settings;
        this.tracing = tracing;
        this.room = new Room(settings.slots(), settings.maxWaiting());
    }

    void start(@Observes StartupEvent event, Vertx vertx) {
        vertx.setPeriodic(ASK_INTERVAL.toMillis(), _ -> ask());
    }

    void measure(@Observes StartupEvent event, MeterRegistry meters) {
        Gauge.builder("qbash.runner.slots", settings::slots)
                .description("How many runs this runner executes at once")
                .register(meters);
        Gauge.builder("qbash.runner.slots.used", room::used)
                .description("Slots that are taken")
                .register(meters);
        Gauge.builder("qbash.runner.waiting.runs", room::waiting)
                .description("Runs here that wait for a person")
                .register(meters);
    }

    /** The record is acknowledged at once, claimed or not. With a backlog, fairness picks the run, not arrival. */
    @Incoming("run-requests")
    void onRequest(byte @Nullable [] value) {
        CloudEvent.readTraced(value, RunEvent.Requested.class).ifPresent(request -> {
            Span span = tracing.follow(
                            "receive " + RunEvent.REQUESTS_TOPIC,
                            SpanKind.CONSUMER,
                            Traceparent.read(request.traceparent()))
                    .setAttribute("messaging.system", "kafka");
            if (backlog) {
                ask();
            } else {
                fill(request.data().executionId(), span);
            }
            span.end();
        });
    }

    private void ask() {
        fill(null, Span.getInvalid());
    }

    private void fill(@Nullable UUID runId, Span request) {
        Slot slot = drain.isStopping() ? null : room.take().orElse(null);
        if (slot == null) {
            backlog = true;
            return;
        }
        Thread.startVirtualThread(() -> {
            Optional<Lease> lease = Optional.empty();
            try {
                // A runner that cannot start a process would otherwise lose every waiting run, one after another.
                lease = sandbox.isUsable() ? claim(runId, request) : Optional.empty();
                lease.ifPresent(granted -> attempts.carryOut(granted, slot));
            } finally {
                slot.close();
            }
            if (lease.isPresent() && backlog) {
                ask();
            }
        });
    }

    private Optional<Lease> claim(@Nullable UUID runId, Span request) {
        try {
            Optional<Lease> lease = CurrentSpan.within(request, () -> registry.claim(runId));
            if (runId == null) {
                backlog = lease.isPresent();
                lease.ifPresent(_ -> ask());
            }
            return lease;
        } catch (QbashException failure) {
            LOG.debugf("No run was claimed. %s", failure.getMessage());
            return Optional.empty();
        }
    }

    void drain(@Observes ShutdownEvent event) throws InterruptedException {
        if (!room.awaitEmpty(settings.drainTime())) {
            LOG.warn("Some runs did not end in time; handing them back");
            attempts.abandonAll();
            room.awaitEmpty(HAND_BACK_TIME);
        }
        events.flush(HAND_BACK_TIME);
    }
}
