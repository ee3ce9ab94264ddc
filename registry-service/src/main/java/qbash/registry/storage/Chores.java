package qbash.registry.storage;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.util.function.IntSupplier;
import org.jboss.logging.Logger;
import qbash.common.error.QbashException;

/** Work that a timer repeats, so that a failure needs no more than a warning. */
public final class Chores {
    private static final Logger LOG = Logger.getLogger(Chores.class);

    private Chores() {}

    /** {@code undone} is a sentence about what it means if the work fails. */
    public static void attempt(String undone, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException failure) {
            LOG.warnf("%s %s", undone, QbashException.from(failure).getMessage());
        }
    }

    /** Repeats a statement with a limit, each time in a short transaction of its own, until it changes nothing. */
    public static void inBatches(IntSupplier statement) {
        int changed;
        do {
            changed = QuarkusTransaction.requiringNew().call(statement::getAsInt);
        } while (changed > 0);
    }
}
