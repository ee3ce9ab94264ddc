package qbash.registry.outbox;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a topic that is missing, or closed to us, from holding up the others: the producer waits for each record that it
 * cannot place. Until a topic has taken a record it is offered one at a time, and ever more rarely.
 */
final class TopicDoubts {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private record Doubt(Instant until, Duration nextPause) {}

    private final Set<String> working = new HashSet<>();
    private final Map<String, Doubt> doubts = new HashMap<>();

    synchronized boolean admit(String topic, Instant now) {
        if (working.contains(topic)) {
            return true;
        }
        Doubt doubt = doubts.getOrDefault(topic, new Doubt(now, FIRST_PAUSE));
        if (doubt.until().isAfter(now)) {
            return false;
        }
        doubts.put(
                topic,
                new Doubt(
                        now.plus(doubt.nextPause()),
                        Collections.min(List.of(doubt.nextPause().multipliedBy(2), LONGEST_PAUSE))));
        return true;
    }

    synchronized void note(String topic, boolean delivered) {
        if (delivered) {
            working.add(topic);
            doubts.remove(topic);
        } else {
            working.remove(topic);
        }
    }

    synchronized String[] resting(Instant now) {
        return doubts.entrySet().stream()
                .filter(entry -> entry.getValue().until().isAfter(now))
                .map(Map.Entry::getKey)
                .toArray(String[]::new);
    }
}
