package qbash.registry.trigger;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.Chores;
import qbash.common.json.Json;
import qbash.registry.alert.Alerts;
import qbash.registry.run.RunOrigin;
import qbash.registry.run.RunRepository;
import qbash.registry.run.RunStarts;
import qbash.registry.task.TriggerIndex;

/** Starts a run for each tick. The run and the move to the next tick commit together, under a lock that one replica gets. */
@Singleton
public class Schedules {
    /** A run that starts later than this after its tick counts as missed, too. */
    private static final Duration GRACE = Duration.ofMinutes(5);

    private final TriggerIndex index;
    private final RunStarts starts;
    private final RunRepository runs;
    private final Alerts alerts;

    Schedules(TriggerIndex index, RunStarts starts, RunRepository runs, Alerts alerts) {
        this.index = index;
        this.starts = starts;
        this.runs = runs;
        this.alerts = alerts;
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    public void sweep() {
        Chores.attempt(
                "Schedules were not checked.",
                () -> QuarkusTransaction.requiringNew().call(index::due).forEach(this::tick));
    }

    private void tick(UUID id) {
        try {
            advance(id, this::start);
        } catch (RuntimeException failure) {
            QbashException reason = QbashException.from(failure);
            if (reason.code().isOutage()) {
                throw reason;
            }
            advance(
                    id,
                    (schedule, tick) -> alerts.missedSchedule(
                            schedule, "started no run at %s. %s".formatted(tick, reason.getMessage())));
        }
    }

    /** After downtime, one run makes up for all the ticks that went by. */
    private void start(TriggerIndex.Found schedule, Instant tick) {
        if (runs.hasQueued(
                schedule.task().organizationId(),
                schedule.task().id(),
                schedule.trigger().id())) {
            throw new QbashException(ErrorCode.QUEUE_FULL, "The run of an earlier tick is still waiting for its turn.");
        }
        starts.fire(schedule, RunOrigin.event(schedule.trigger(), tick.toString(), 0), tick.toString(), Json.object());
        Instant now = Instant.now();
        if (tick.plus(GRACE).isBefore(now)
                || !schedule.trigger().spec().ticks().next(tick).isAfter(now)) {
            alerts.missedSchedule(
                    schedule,
                    "was missed from %s until %s, while qbash was down. It has now run once."
                            .formatted(tick, now.truncatedTo(ChronoUnit.SECONDS)));
        }
    }

    private void advance(UUID id, BiConsumer<TriggerIndex.Found, Instant> action) {
        QuarkusTransaction.requiringNew()
                .run(() -> index.holdTick(id).ifPresent(tick -> {
                    TriggerIndex.Found schedule = index.byId(id).orElseThrow();
                    action.accept(schedule, tick);
                    // The database's clock said that the tick was due, and ours may be behind it.
                    index.setNextTick(
                            id, schedule.trigger().spec().ticks().next(Collections.max(List.of(tick, Instant.now()))));
                }));
    }
}
