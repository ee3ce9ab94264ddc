package qbash.common.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.credential.Tokens;
import qbash.common.internal.Caller;

/**
 * How a run is to be started, whatever its task and inputs.
 *
 * @param parent the attempt whose script asks for it
 * @param key an idempotency key or an event's id. One key gives one run
 * @param depth how many runs led to this one
 */
public record Launch(
        RunMode mode,
        @Nullable Attempt parent,
        @Nullable UUID triggerId,
        @Nullable String key,
        int depth) {
    /** On requests and records that a run causes, so that a loop through the outside meets the nesting limit too. */
    public static final String DEPTH_HEADER = "Qbash-Depth";

    public static final Launch PLAIN = new Launch(RunMode.LIVE, null, null, null, 0);

    public static int depthIn(@Nullable String header) {
        return header != null && header.matches("\\d{1,4}") ? Integer.parseInt(header) : 0;
    }

    public Launch under(Attempt attempt) {
        return new Launch(mode, attempt, triggerId, key, depth);
    }

    /** With a key the id is always the same, so the run's primary key is what keeps a repeat out. */
    public UUID newRunId(Caller caller, UUID taskId) {
        if (key == null) {
            return UUID.randomUUID();
        }
        String hash = Tokens.hash(
                "%s %s %s %s".formatted(taskId, requireNonNullElse(triggerId, caller.personId()), mode, key));
        return UUID.nameUUIDFromBytes(hash.getBytes(UTF_8));
    }
}
