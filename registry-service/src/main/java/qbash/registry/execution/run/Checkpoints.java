package qbash.registry.execution.run;

import com.fasterxml.jackson.core.type.TypeReference;
import jakarta.persistence.Converter;
import java.time.Instant;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.text.Sizes;
import qbash.registry.shared.storage.JsonColumn;

/**
 * Which of a run's writes a later attempt would skip. A write belongs to every call of {@code qbash.once} that is open when it is made.
 *
 * @param unfinished the calls that have written, and have stored no result
 * @param uncovered whether this attempt has written outside any call
 * @param count of the results and sleeps that are stored, and {@code characters} is their size
 * @param wakeAt when the sleep ends for which the attempt was told to stop
 */
public record Checkpoints(
        Set<String> open,
        Set<String> unfinished,
        boolean uncovered,
        int count,
        long characters,
        @Nullable Instant wakeAt) {

    private static final int MAX_COUNT = 10_000;
    private static final int MAX_OPEN = 100;
    private static final long MAX_CHARACTERS = 16 << 20;

    static Checkpoints first(boolean hasWritten) {
        return new Checkpoints(Set.of(), Set.of(), hasWritten, 0, 0, null);
    }

    Checkpoints nextAttempt() {
        return new Checkpoints(Set.of(), Set.of(), false, count, characters, null);
    }

    /** The limits are checked here, so that no function is called whose result could not be stored. */
    Checkpoints begin(String key) {
        requireRoom();
        if (open.size() + unfinished.size() >= MAX_OPEN) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A run can have at most %d calls of qbash.once that are under way or have failed."
                            .formatted(MAX_OPEN));
        }
        return new Checkpoints(union(open, Set.of(key)), unfinished, uncovered, count, characters, wakeAt);
    }

    Checkpoints write() {
        return new Checkpoints(open, union(unfinished, open), uncovered || open.isEmpty(), count, characters, wakeAt);
    }

    Checkpoints finish(String key, int length, boolean overlapped) {
        return new Checkpoints(
                without(open, key),
                without(unfinished, key),
                uncovered || (overlapped && unfinished.contains(key)),
                count + 1,
                characters + length,
                wakeAt);
    }

    /** A write in doubt stays so under a key that no later call can finish. */
    Checkpoints fail(String key, boolean inDoubt) {
        Set<String> lasting = inDoubt && unfinished.contains(key) ? Set.of("in doubt") : Set.of();
        return new Checkpoints(
                union(without(open, key), lasting), union(unfinished, lasting), uncovered, count, characters, wakeAt);
    }

    Checkpoints sleep() {
        requireRoom();
        return new Checkpoints(open, unfinished, uncovered, count + 1, characters, wakeAt);
    }

    Checkpoints suspendUntil(Instant time) {
        return new Checkpoints(open, unfinished, uncovered, count, characters, time);
    }

    boolean coversAllWrites() {
        return !uncovered && unfinished.isEmpty();
    }

    /** Whether a call that has written is still under way, so that nobody knows what it did. */
    boolean hasWriteInDoubt() {
        return !Collections.disjoint(open, unfinished);
    }

    private void requireRoom() {
        if (count >= MAX_COUNT || characters >= MAX_CHARACTERS) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A run can call qbash.once and qbash.sleep %d times, and store %s of results."
                            .formatted(MAX_COUNT, Sizes.describe(MAX_CHARACTERS)));
        }
    }

    private static Set<String> union(Set<String> some, Set<String> others) {
        return Stream.concat(some.stream(), others.stream()).collect(Collectors.toSet());
    }

    private static Set<String> without(Set<String> keys, String key) {
        return keys.stream().filter(other -> !other.equals(key)).collect(Collectors.toSet());
    }

    @Converter
    public static class Column extends JsonColumn<Checkpoints> {
        public Column() {
            super(new TypeReference<>() {});
        }
    }
}
