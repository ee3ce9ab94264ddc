package qbash.registry.storage;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.util.function.IntSupplier;

/** Large changes, made a little at a time. */
public final class Batches {
    private Batches() {}

    /** Repeats a statement with a limit, each time in a short transaction of its own, until it changes nothing. */
    public static void repeat(IntSupplier statement) {
        exhaust(() -> QuarkusTransaction.requiringNew().call(statement::getAsInt));
    }

    /** The same, all in the caller's transaction. */
    public static void exhaust(IntSupplier statement) {
        int changed;
        do {
            changed = statement.getAsInt();
        } while (changed > 0);
    }
}
