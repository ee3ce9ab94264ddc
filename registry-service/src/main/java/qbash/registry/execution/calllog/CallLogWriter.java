package qbash.registry.execution.calllog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.eclipse.microprofile.reactive.messaging.Message;
import qbash.contracts.event.CloudEvent;
import qbash.contracts.event.ToolCall;
import qbash.contracts.json.Json;
import qbash.contracts.packages.Preset;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.shared.storage.BatchedUpdates;
import qbash.registry.shared.storage.DatabaseRetry;
import qbash.registry.shared.storage.KafkaBatchHandler;
import qbash.runtime.concurrent.BestEffort;

/** Stores the calls that gateways publish, and removes old ones. */
@Singleton
public class CallLogWriter {

    private final KafkaBatchHandler batchHandler;
    private final CallLogSettings settings;
    private final CallLogRepository log;
    private final ResourceRepository resources;
    private final ResourceCallRepository resourceCalls;

    CallLogWriter(
            KafkaBatchHandler batchHandler,
            CallLogSettings settings,
            CallLogRepository log,
            ResourceRepository resources,
            ResourceCallRepository resourceCalls) {
        this.batchHandler = batchHandler;
        this.settings = settings;
        this.log = log;
        this.resources = resources;
        this.resourceCalls = resourceCalls;
    }

    @Incoming("tool-calls")
    @io.smallrye.common.annotation.Blocking
    CompletionStage<Void> consume(Message<List<byte[]>> batch) {
        return batchHandler.handle(batch, this::read);
    }

    private void read(List<byte[]> records) {
        List<CloudEvent.Received<ToolCall>> events = records.stream()
                .flatMap(record -> CloudEvent.readWhole(record, ToolCall.class).stream())
                .toList();
        storeAll(
                events.stream()
                        .filter(event ->
                                event.data().serverId() != null || event.data().preset() != null)
                        .map(CallLogWriter::row)
                        .toList(),
                this::store);
        storeAll(
                events.stream().flatMap(event -> resourceRows(event.data())).toList(),
                rows -> DatabaseRetry.untilAvailable(() -> resourceCalls.insert(rows)));
    }

    /** One record that cannot be stored does not take the others with it. */
    private static void storeAll(List<ObjectNode> rows, Predicate<List<ObjectNode>> store) {
        if (!rows.isEmpty() && !store.test(rows)) {
            rows.forEach(row -> {
                var _ = store.test(List.of(row));
            });
        }
    }

    private static Stream<ObjectNode> resourceRows(ToolCall call) {
        Map<UUID, ObjectNode> details = new HashMap<>();
        call.firedChecks()
                .forEach(fired -> details.computeIfAbsent(fired.guardrailId(), _ -> Json.object())
                        .withArrayProperty("fired_checks")
                        .add(Json.tree(fired)));
        Optional.ofNullable(call.query())
                .ifPresent(query ->
                        details.put(query.accountId(), Json.object(query).without("account_id")));
        return details.entrySet().stream()
                .map(entry -> Json.object(call)
                        .put("resource_id", entry.getKey().toString())
                        .set("details", entry.getValue()));
    }

    /** The narrower servers' calls go in the official server's log. */
    private static ObjectNode row(CloudEvent.Received<ToolCall> event) {
        ObjectNode row = Json.object(event.data())
                .put("organization_id", event.organization().toString());
        return event.data().preset() == null
                ? row
                : row.put(
                        "server_id", Preset.OFFICIAL.idIn(event.organization()).toString());
    }

    /** A call whose server is gone is not stored. */
    private boolean store(List<ObjectNode> calls) {
        return DatabaseRetry.untilAvailable(() -> {
            Set<UUID> stored = resources.findStoredAmong(
                    calls.stream().map(CallLogWriter::serverId).collect(Collectors.toSet()));
            log.insert(calls.stream()
                    .filter(call -> call.has("preset") || stored.contains(serverId(call)))
                    .toList());
        });
    }

    private static UUID serverId(ObjectNode call) {
        return UUID.fromString(call.path("server_id").asText());
    }

    @Scheduled(
            every = "10m",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    public void sweep() {
        BestEffort.attempt(
                "Old calls are still in the log.",
                () -> BatchedUpdates.repeat(() -> {
                    Instant oldest = Instant.now().minus(settings.retention());
                    return log.deleteSomeStartedBefore(oldest) + resourceCalls.deleteSomeStartedBefore(oldest);
                }));
    }
}
