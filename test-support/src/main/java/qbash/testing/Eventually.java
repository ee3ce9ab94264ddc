package qbash.testing;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Waits for assertions to hold. The limit only ends a hang; no test depends on how long something takes. */
public final class Eventually {
    private Eventually() {}

    public static void eventually(ThrowingRunnable assertions) {
        within(Duration.ofMinutes(2), assertions);
    }

    public static void within(Duration limit, ThrowingRunnable assertions) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .atMost(limit)
                .untilAsserted(assertions);
    }
}
