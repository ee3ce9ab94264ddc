package qbash.contracts.run;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code qbash.once} and {@code qbash.sleep} ask of the registry. None of these calls is a write or a step. */
public final class CheckpointMessages {

    public static final String BEGIN = "once_begin";
    public static final String END = "once_end";
    public static final String SLEEP = "sleep";
    public static final List<String> OPERATIONS = List.of(BEGIN, END, SLEEP);

    private CheckpointMessages() {}

    public record Begin(String key) {}

    /** The result of an earlier call with that key, if there was one. */
    public record Stored(@Nullable String json) {}

    /**
     * A call of {@code qbash.once} has returned or raised.
     *
     * @param json missing if the function raised
     * @param overlapped whether a thread outside it made requests meanwhile, which cannot be told from its own
     * @param inDoubt whether it has no result though its writes may have been made
     */
    public record End(String key, @Nullable String json, boolean overlapped, boolean inDoubt) {}

    /**
     * A call of {@code qbash.sleep}.
     *
     * @param key its place in the script
     * @param alone whether the script has no other thread
     */
    public record Sleep(String key, double seconds, boolean alone) {}

    /** With {@code suspend}, the attempt is to end now. The next begins when the time is up. */
    public record Wake(Duration left, boolean suspend) {}
}
