package qbash.system.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import qbash.system.faults.Operation.Kind;
import qbash.system.faults.Operation.Outcome;
import qbash.system.faults.Workload.Order;

/** Begins operations at a steady rate, however long the earlier ones take, and keeps their history. */
final class Load implements AutoCloseable {
    /** Of each kind, so that one which is held up leaves room for the others. */
    private static final int MAX_UNDERWAY = 60;
    /** It only ends a hang. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final List<Kind> MIX = Stream.of(
                    Collections.nCopies(7, Kind.CONNECTOR_WRITE),
                    Collections.nCopies(6, Kind.MEMORY_WRITE),
                    Collections.nCopies(3, Kind.WRITING_RUN),
                    List.of(
                            Kind.RETRYING_RUN,
                            Kind.READING_RUN,
                            Kind.RESUMING_RUN,
                            Kind.RESUMING_RUN,
                            Kind.REVOCATION,
                            Kind.REVOCATION))
            .flatMap(List::stream)
            .toList();

    private final int seed;
    private final Duration interval;
    private final Workload workload;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<String, Order> underway = new ConcurrentHashMap<>();
    private final NavigableMap<Integer, Operation> history = new ConcurrentSkipListMap<>();
    private final AtomicInteger begun = new AtomicInteger();
    /** For each kind, the number of the last begun of those that are done. */
    private final Map<Kind, Integer> latestDone = new ConcurrentHashMap<>();

    Load(Workload workload, int seed, int perSecond) {
        this.interval = Duration.ofSeconds(1).dividedBy(perSecond);
        this.seed = seed;
        Random random = new Random(seed);
        this.workload = workload;
        var _ = threads.submit(() -> {
            // Dealt like cards, so that waiting for the rarest kind never takes long.
            List<Kind> deck = new ArrayList<>();
            while (!threads.isShutdown()) {
                if (deck.isEmpty()) {
                    deck.addAll(MIX);
                    Collections.shuffle(deck, random);
                }
                begin(deck.removeLast(), random.nextInt(random.nextInt(5) == 0 ? 2_500 : 600));
                Thread.sleep(interval);
            }
            return null;
        });
    }

    private void begin(Kind kind, int millis) {
        if (underway.values().stream().filter(order -> order.kind() == kind).count() >= MAX_UNDERWAY) {
            return;
        }
        int number = begun.incrementAndGet();
        Order order = new Order(kind, "operation-%d-%d".formatted(seed, number), millis);
        var _ = threads.submit(() -> {
            underway.put(order.id(), order);
            Operation operation = carryOut(order);
            history.put(number, operation);
            if (operation.outcome() == Outcome.DONE) {
                latestDone.merge(kind, number, Math::max);
            }
            return underway.remove(order.id());
        });
    }

    private Operation carryOut(Order order) throws InterruptedException {
        try {
            return workload.carryOut(order);
        } catch (RuntimeException unforeseen) {
            return new Operation(order.kind(), order.id(), Outcome.WRONG, null, unforeseen.toString());
        }
    }

    int begun() {
        return begun.get();
    }

    /** Of those that began after the first {@code earlier} and have ended. A few may be an earlier fault's doing. */
    void requireFewFailures(int earlier, String when) {
        List<Operation> ended = List.copyOf(history.tailMap(earlier, false).values());
        assertThat(ended.stream().filter(operation -> operation.outcome() != Outcome.DONE))
                .as("work that failed " + when)
                .hasSizeLessThanOrEqualTo(Math.max(2, ended.size() / 10));
    }

    /** Waits until one of each kind has both begun and succeeded since this call. */
    void awaitSuccess(Set<Kind> kinds, String when) {
        int before = begun.get();
        within(
                PATIENCE,
                () -> assertThat(kinds.stream().filter(kind -> latestDone.getOrDefault(kind, 0) <= before))
                        .as("work that does not succeed " + when)
                        .isEmpty());
    }

    /** Goes on until there have been this many, and gives them all once each has had its answer. */
    List<Operation> finish(int operations) {
        within(
                PATIENCE.plus(interval.multipliedBy(operations)),
                () -> assertThat(begun.get()).isGreaterThanOrEqualTo(operations));
        threads.shutdown();
        within(
                PATIENCE,
                () -> assertThat(threads.isTerminated() && underway.isEmpty())
                        .as("an end to " + underway.values())
                        .isTrue());
        return List.copyOf(history.values());
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
