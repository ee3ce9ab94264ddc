package qbash.registry.execution.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.DataLogging;
import qbash.contracts.run.RunStatus;
import qbash.contracts.run.RunView;
import qbash.contracts.run.Step;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.task.TaskRevision;

/** The rules of a run's life, under any order of events. */
class RunTest {
    private static final Duration LEASE = Duration.ofSeconds(30);
    private static final List<AttemptResult> ENDINGS = List.of(
            AttemptResult.success(null),
            AttemptResult.error(ErrorCode.TASK_FAILED, "no"),
            AttemptResult.timeout(LEASE),
            AttemptResult.STOPPED,
            AttemptResult.LOST);

    @Test
    void aRunEndsOnceAndIsRepeatedAfterAWriteOnlyAsItsAuthorAllows() {
        Random random = new Random(5);
        Set<RunStatus> reached = EnumSet.noneOf(RunStatus.class);
        for (int round = 0; round < 3_000; round++) {
            Instant now = Instant.EPOCH;
            int retries = random.nextInt(3);
            Run run = newRun(retries);
            boolean wrote = false;
            int repeatsAfterAWrite = 0;
            for (int step = 0; step < 25; step++) {
                now = now.plusSeconds(random.nextInt(25));
                RunView before = run.summary();
                int number = before.attempts() - random.nextInt(2);
                int event = random.nextInt(13);
                try {
                    happen(run, event, number, now, random);
                    wrote |= event == 0;
                    assertThat(event > 3 || number == before.attempts())
                            .as("only the latest attempt is heard")
                            .isTrue();
                } catch (QbashException refused) {
                    assertThat(run.summary()).isEqualTo(before);
                }
                RunView after = run.summary();
                reached.add(after.status());
                assertThat(before.status().isFinal() && !after.equals(before))
                        .as("an end is for good")
                        .isFalse();
                if (wrote && after.status().isWaiting()) {
                    repeatsAfterAWrite++;
                    wrote = false;
                }
                assertThat(repeatsAfterAWrite).isLessThanOrEqualTo(retries);
                assertThat(after.attempts()).isLessThanOrEqualTo(3 + retries);
                assertThat(run.error().isPresent())
                        .isEqualTo(after.status() == RunStatus.AWAITING_RETRY
                                || (after.status().isFinal() && after.status() != RunStatus.SUCCESS));
            }
        }
        assertThat(reached).containsExactlyInAnyOrder(RunStatus.values());
    }

    /** A script of five keys, with some writes outside them, loses its runner at random moments. */
    @Test
    void aLostRunGoesOnExactlyWhenThatRepeatsNoWrite() {
        Random random = new Random(9);
        int resumedAfterWrites = 0;
        for (int round = 0; round < 2_000; round++) {
            Run run = newRun(0);
            int uncoveredAt = random.nextInt(15);
            Set<Integer> stored = new HashSet<>();
            List<String> writes = new ArrayList<>();
            while (!run.status().isFinal()) {
                run.claim("token", Instant.EPOCH, LEASE);
                int attempt = run.summary().attempts();
                List<Runnable> script = new ArrayList<>();
                Function<String, Runnable> write = name -> () -> {
                    run.allowWrite(attempt, name, new WriteStep(run.id(), attempt, 1));
                    writes.add(name);
                };
                IntStream.range(0, 5).forEach(key -> {
                    if (key == uncoveredAt) {
                        script.add(write.apply("uncovered"));
                    }
                    if (!stored.contains(key)) {
                        script.add(() -> run.checkpoint(checkpoints -> checkpoints.begin("" + key)));
                        script.add(write.apply("write " + key));
                        script.add(() -> run.checkpoint(checkpoints -> {
                            stored.add(key);
                            return checkpoints.finish("" + key, 1, false);
                        }));
                    }
                });
                int steps = random.nextInt(script.size() + 4);
                script.stream().limit(steps).forEach(Runnable::run);
                run.finish(
                        attempt,
                        steps > script.size() ? AttemptResult.success(null) : AttemptResult.LOST,
                        0,
                        _ -> Step.Status.RUNNING,
                        Instant.EPOCH);
                resumedAfterWrites += !writes.isEmpty() && run.status().isWaiting() ? 1 : 0;
            }
            assertThat(writes).doesNotHaveDuplicates();
            if (run.status() == RunStatus.ERROR) {
                boolean safe = writes.size() == stored.size();
                assertThat(run.error().orElseThrow().message())
                        .contains(safe ? "lost its runner 3 times" : writes.getLast());
            }
        }
        assertThat(resumedAfterWrites).isGreaterThan(500);
    }

    @Test
    void aRenewedLeaseHoldsAndThreeLostOnesEndTheRun() {
        Run run = newRun(0);
        run.claim("token", Instant.EPOCH, LEASE);
        run.renew(1, Instant.ofEpochSecond(60));
        run.expireLease(_ -> Step.Status.RUNNING, Instant.ofEpochSecond(59));
        assertThat(run.status()).isEqualTo(RunStatus.RUNNING);

        for (int lost = 1; lost < 3; lost++) {
            run.expireLease(_ -> Step.Status.RUNNING, Instant.ofEpochSecond(61));
            run.claim("token", Instant.EPOCH, LEASE);
        }
        run.expireLease(_ -> Step.Status.RUNNING, Instant.ofEpochSecond(61));

        assertThat(run.error().orElseThrow().message()).contains("lost its runner 3 times");
    }

    @Test
    void readersDoNotWaitForAnEarlierAttemptsCountOfLines() {
        Run run = newRun(0);
        run.claim("token", Instant.EPOCH, LEASE);
        run.finish(1, AttemptResult.LOST, 50, _ -> Step.Status.RUNNING, Instant.EPOCH);

        run.claim("token", Instant.EPOCH, LEASE);

        assertThat(run.logLines()).isZero();
    }

    private static void happen(Run run, int event, int number, Instant now, Random random) {
        switch (event) {
            case 0 -> run.allowWrite(number, "a step", new WriteStep(run.id(), number, 1));
            case 1, 2 -> run.renew(number, now.plus(LEASE));
            case 3 -> run.finish(number, ENDINGS.get(random.nextInt(ENDINGS.size())), 0, _ -> Step.Status.RUNNING, now);
            case 4 -> run.stop(now);
            case 12 -> run.orphan(now);
            case 5, 6, 7, 8 -> run.expireLease(_ -> Step.Status.RUNNING, now);
            default -> {
                if (run.isDue(now)) {
                    run.claim("token", now, LEASE);
                }
            }
        }
    }

    @Test
    void theDelayDoublesUpToAnHour() {
        RunPolicy policy = newRun(20).policy();

        assertThat(IntStream.of(1, 2, 3, 20)
                        .mapToLong(failures -> policy.delayAfter(failures).toSeconds()))
                .containsExactly(10L, 20L, 40L, 3600L);
    }

    private static Run newRun(int retries) {
        UUID any = UUID.randomUUID();
        RunPolicy policy = new RunPolicy(RunMode.LIVE, DataLogging.FULL, false, false, retries, 10);
        return new Run(
                any, new Caller(any, any), new TaskRevision() {}, RunOrigin.call(null, 0), policy, Instant.EPOCH);
    }
}
