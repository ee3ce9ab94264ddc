package qbash.system.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import qbash.deploy.Part;

/** @param replicas the numbers of those that it hits. Postgres, Redis and Kafka have one */
record Fault(Kind kind, Part part, List<Integer> replicas, Duration length) {
    enum Kind {
        KILL,
        FREEZE,
        RESTART
    }

    static final List<Integer> BOTH = List.of(0, 1);

    /** Each 8 faults hit every part, and each 24 every part in every way. A third of those to a service hit both replicas. */
    static List<Fault> plan(Random random, int count) {
        List<Fault> faults = new ArrayList<>();
        int offset = random.nextInt(Kind.values().length);
        for (int round = offset; faults.size() < count; round++) {
            List<Part> parts = new ArrayList<>(List.of(Part.values()));
            Collections.shuffle(parts, random);
            for (Part part : parts) {
                Kind kind = Kind.values()[(round + List.of(Part.values()).indexOf(part)) % Kind.values().length];
                List<Integer> replicas = Part.SERVERS.contains(part)
                        ? List.of(0)
                        : random.nextInt(3) == 0 ? BOTH : List.of(random.nextInt(2));
                // Many a freeze outlasts a lease, and some a call from one service to another.
                int seconds = kind == Kind.FREEZE ? random.nextInt(2, 18) : random.nextInt(1, 4);
                faults.add(new Fault(kind, part, replicas, Duration.ofSeconds(seconds)));
            }
        }
        return faults.subList(0, count);
    }

    boolean onlySlows() {
        return part == Part.REDIS || part == Part.KAFKA;
    }

    /** The work that has to go on while it lasts. */
    Set<Operation.Kind> spares() {
        if (part == Part.POSTGRES) {
            return Set.of();
        }
        if (!replicas.equals(BOTH)) {
            return EnumSet.allOf(Operation.Kind.class);
        }
        return switch (part) {
            case MEMORY ->
                Set.of(Operation.Kind.CONNECTOR_WRITE, Operation.Kind.READING_RUN, Operation.Kind.REVOCATION);
            case TASK_RUNNER ->
                Set.of(Operation.Kind.CONNECTOR_WRITE, Operation.Kind.MEMORY_WRITE, Operation.Kind.REVOCATION);
            default -> Set.of();
        };
    }

    @Override
    public String toString() {
        String which = Part.SERVERS.contains(part) ? "" : replicas.equals(BOTH) ? ", both" : " " + replicas.getFirst();
        return "%s %s%s, %d s".formatted(kind.name().toLowerCase(Locale.ROOT), part, which, length.toSeconds());
    }
}
