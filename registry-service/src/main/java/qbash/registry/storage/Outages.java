package qbash.registry.storage;

import java.time.Duration;
import qbash.common.error.QbashException;
import qbash.common.internal.Blocking;

/** For Kafka consumers, which must neither lose a record to an outage nor stop at one that can never be stored. */
public final class Outages {
    private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

    private Outages() {}

    /** Tries for as long as the database is down. Any other failure is logged, and gives false. */
    public static boolean waitOut(Runnable write) {
        while (true) {
            try {
                write.run();
                return true;
            } catch (RuntimeException failure) {
                if (!QbashException.from(failure).code().isOutage()) {
                    return false;
                }
                Blocking.sleep(RETRY_DELAY);
            }
        }
    }
}
