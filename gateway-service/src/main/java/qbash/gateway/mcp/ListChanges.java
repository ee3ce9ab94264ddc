package qbash.gateway.mcp;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import qbash.common.internal.Caller;
import qbash.gateway.backend.Broadcasts;
import qbash.gateway.http.EventStream;
import qbash.gateway.http.Refusal;
import qbash.gateway.http.Reply;
import qbash.gateway.pipeline.Visits;
import qbash.gateway.served.LoadedPackage;

/** The streams on which clients hear that one of their lists has changed. */
@Singleton
class ListChanges {
    private static final Duration RETRY_WHEN_FULL = Duration.ofSeconds(30);

    private final Vertx vertx;
    private final Visits visits;
    private final McpSettings settings;
    private final Map<Listener, Caller> listeners = new ConcurrentHashMap<>();
    private final Map<Caller, Integer> countByPerson = new HashMap<>();

    ListChanges(Vertx vertx, Visits visits, Broadcasts broadcasts, McpSettings settings) {
        this.vertx = vertx;
        this.visits = visits;
        this.settings = settings;
        broadcasts.onId(Broadcasts.Channel.ORGANIZATION_CHANGED, this::changed);
    }

    Future<Reply> open(Exchange exchange, Function<LoadedPackage, Subscription> subscription) {
        return visits.enter(exchange.gate())
                .compose(visit -> visit.tools().listing().map(listing -> {
                    keep(
                            new Listener(visits, exchange, subscription.apply(visit.tools()), visit, listing),
                            visit.caller(),
                            exchange.stream());
                    return Reply.STREAMED;
                }));
    }

    private void keep(Listener listener, Caller caller, EventStream stream) {
        add(listener, caller);
        long timer = vertx.setPeriodic(settings.streamCheckInterval().toMillis(), _ -> {
            stream.keepAlive();
            listener.check();
        });
        stream.over().onComplete(_ -> {
            vertx.cancelTimer(timer);
            remove(listener, caller);
        });
        // For a change that was announced between the first look and now.
        listener.check();
    }

    private synchronized void add(Listener listener, Caller caller) {
        if (countByPerson.getOrDefault(caller, 0) >= settings.maxStreamsPerPerson()) {
            throw full("You have", settings.maxStreamsPerPerson());
        }
        if (listeners.size() >= settings.maxStreams()) {
            throw full("This gateway has", settings.maxStreams());
        }
        listener.open();
        countByPerson.merge(caller, 1, Integer::sum);
        listeners.put(listener, caller);
    }

    private synchronized void remove(Listener listener, Caller caller) {
        listeners.remove(listener);
        countByPerson.computeIfPresent(caller, (_, count) -> count == 1 ? null : count - 1);
    }

    private static Refusal full(String who, int limit) {
        return Refusal.tooMany(
                "%s reached the limit of %d open streams. Calls still work.".formatted(who, limit), RETRY_WHEN_FULL);
    }

    /** A millisecond apart, since each check may be a question to two other services. */
    private void changed(UUID organizationId) {
        long delay = 0;
        for (Map.Entry<Listener, Caller> open : listeners.entrySet()) {
            Listener listener = open.getKey();
            if (open.getValue().organizationId().equals(organizationId) && listener.claimCheck()) {
                vertx.setTimer(++delay, _ -> listener.check());
            }
        }
    }

    void measure(@Observes StartupEvent event, MeterRegistry meters) {
        Gauge.builder("qbash.open.streams", listeners::size)
                .description("Streams on which clients hear of changed lists")
                .register(meters);
    }

    void stopping(@Observes ShutdownDelayInitiatedEvent event) {
        listeners.keySet().forEach(Listener::close);
    }
}
