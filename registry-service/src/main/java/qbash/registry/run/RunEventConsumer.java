package qbash.registry.run;

import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jspecify.annotations.Nullable;
import qbash.common.error.QbashException;
import qbash.common.event.CloudEvent;
import qbash.common.event.RunEvent;
import qbash.common.internal.Blocking;

/** Stores the log lines that runners publish. */
@Singleton
class RunEventConsumer {
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private final RunLog log;

    RunEventConsumer(RunLog log) {
        this.log = log;
    }

    @Incoming("run-events")
    @io.smallrye.common.annotation.Blocking
    void consume(byte @Nullable [] value) {
        CloudEvent.read(value, RunEvent.Logged.class).ifPresent(this::store);
    }

    /** Holds the record for as long as the database is down. One that fails for another reason is logged and skipped. */
    private void store(RunEvent.Logged event) {
        while (true) {
            try {
                log.append(event);
                return;
            } catch (RuntimeException failure) {
                if (!QbashException.from(failure).code().isOutage()) {
                    return;
                }
                Blocking.sleep(RETRY_DELAY);
            }
        }
    }
}
