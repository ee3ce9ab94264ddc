package qbash.gateway.pipeline;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.redis.datasource.ReactiveRedisDataSource;
import io.quarkus.redis.datasource.pubsub.ReactivePubSubCommands;
import io.quarkus.runtime.Startup;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;
import qbash.common.run.RunMessages;
import qbash.common.text.Ids;
import qbash.gateway.backend.RegistryClient;

/**
 * Wakes the calls that wait for a run to end. Redis does it at once. Behind that, one question to the registry about
 * all awaited runs makes sure that a lost wake-up costs time and never a result.
 */
@Singleton
@Startup
class RunWaiters {
    private static final Logger LOG = Logger.getLogger(RunWaiters.class);
    private static final Duration POLL = Duration.ofMillis(500);

    private final Vertx vertx;
    private final RegistryClient registry;
    private final ReactivePubSubCommands<String> redis;
    private final Map<UUID, List<Wait>> waits = new ConcurrentHashMap<>();
    private final AtomicBoolean subscribed = new AtomicBoolean();

    RunWaiters(Vertx vertx, RegistryClient registry, ReactiveRedisDataSource redis) {
        this.vertx = vertx;
        this.registry = registry;
        this.redis = redis.pubsub(String.class);
        tick();
    }

    final class Wait {
        private final UUID runId;
        private final Promise<Void> over = Promise.promise();

        private Wait(UUID runId) {
            this.runId = runId;
        }

        /** Completes when the run has ended or the time is up. */
        Future<Void> over() {
            return over.future();
        }

        void end() {
            waits.computeIfPresent(runId, (_, others) -> others.remove(this) && others.isEmpty() ? null : others);
            over.tryComplete();
        }
    }

    Wait begin(UUID runId, Duration limit) {
        Wait wait = new Wait(runId);
        waits.compute(runId, (_, others) -> {
            List<Wait> all = others == null ? new ArrayList<>() : others;
            all.add(wait);
            return all;
        });
        long timer = vertx.setTimer(limit.toMillis(), _ -> wait.end());
        wait.over().onComplete(_ -> vertx.cancelTimer(timer));
        return wait;
    }

    private void wake(UUID runId) {
        requireNonNullElse(waits.remove(runId), List.<Wait>of()).forEach(Wait::end);
    }

    private void tick() {
        subscribe();
        List<UUID> awaited = List.copyOf(waits.keySet());
        Future<List<UUID>> finished =
                awaited.isEmpty() ? Future.succeededFuture(awaited) : registry.finishedAmong(awaited);
        finished.onSuccess(ids -> ids.forEach(this::wake))
                .onComplete(_ -> vertx.setTimer(POLL.toMillis(), _ -> tick()));
    }

    private void subscribe() {
        if (subscribed.compareAndSet(false, true)) {
            redis.subscribe(
                            RunMessages.FINISHED_CHANNEL,
                            id -> Ids.parse(id).ifPresent(this::wake),
                            () -> subscribed.set(false),
                            this::unsubscribed)
                    .subscribe()
                    .with(_ -> LOG.info("Listening to Redis for finished runs"), this::unsubscribed);
        }
    }

    private void unsubscribed(Throwable cause) {
        LOG.debug("Redis is unavailable; polling for finished runs", cause);
        subscribed.set(false);
    }
}
