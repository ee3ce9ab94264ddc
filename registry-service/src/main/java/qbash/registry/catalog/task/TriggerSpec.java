package qbash.registry.catalog.task;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.SignatureScheme;
import qbash.contracts.event.MemoryChange;
import qbash.contracts.operation.RunCause;
import qbash.registry.catalog.resource.Schedule;

/** A trigger as its maker writes it. It has one of {@code schedule}, {@code webhook}, {@code endpoint}, {@code kafka} and {@code memory}. */
public record TriggerSpec(
        @Nullable String name,
        @Nullable String schedule,
        @Nullable String timeZone,
        @Nullable Webhook webhook,
        @Nullable Endpoint endpoint,
        @Nullable Kafka kafka,
        @Nullable Memory memory,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean paused,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, JsonNode> inputs,
        @Nullable String runAs) {
    /** Its {@code address} is the one that an export says it had. A stored trigger's is {@link Trigger#address}. */
    public record Webhook(
            @Nullable SignatureScheme signature,
            @Nullable String secret,
            @Nullable String into,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> headers,
            @Nullable String address) {
        /** In an export, for an address that is the webhook's only credential. */
        public static final String HIDDEN = "$hidden";

        public static final Webhook PLAIN = new Webhook(null, null, null, Map.of(), null);
    }

    public record Endpoint(
            String slug,
            @Nullable String accessKey,
            @Nullable Integer waitSeconds) {
        private static final int DEFAULT_WAIT_SECONDS = 45;

        public int secondsToWait() {
            return requireNonNullElse(waitSeconds, DEFAULT_WAIT_SECONDS);
        }
    }

    public record Kafka(
            String topic,
            @Nullable Start start,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean ordered,
            @Nullable String into,
            @Nullable String replyTopic,
            @Nullable String deadLetterTopic) {
        public enum Start {
            EARLIEST,
            LATEST
        }

        public String topicForRejects() {
            return requireNonNullElse(deadLetterTopic, topic + ".dead-letter");
        }
    }

    /** With no {@code changes}, it is for all of them. */
    public record Memory(
            String folder,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<MemoryChange.Kind> changes) {
        /** What a change can tell a task. */
        public static final Map<String, TaskInput.Type> INPUTS = Map.of(
                "folder_id",
                TaskInput.Type.TEXT,
                "memory_id",
                TaskInput.Type.TEXT,
                "change",
                TaskInput.Type.TEXT,
                "version",
                TaskInput.Type.NUMBER);

        public boolean wants(MemoryChange.Kind change) {
            return changes.isEmpty() || changes.contains(change);
        }
    }

    /** Should have one. */
    List<RunCause> types() {
        return Stream.of(
                        Optional.ofNullable(schedule).map(_ -> RunCause.SCHEDULE),
                        Optional.ofNullable(webhook).map(_ -> RunCause.WEBHOOK),
                        Optional.ofNullable(endpoint).map(_ -> RunCause.ENDPOINT),
                        Optional.ofNullable(kafka).map(_ -> RunCause.KAFKA),
                        Optional.ofNullable(memory).map(_ -> RunCause.MEMORY))
                .flatMap(Optional::stream)
                .toList();
    }

    String nameOrType() {
        return requireNonNullElse(name, types().stream().map(RunCause::toString).collect(Collectors.joining()));
    }

    public Schedule ticks() {
        return new Schedule(requireNonNull(schedule), ZoneId.of(requireNonNullElse(timeZone, "UTC")));
    }

    /** {@code folder} stands for a memory trigger's. */
    TriggerSpec with(Map<String, JsonNode> newInputs, String folder, @Nullable String maker) {
        Memory watching = memory == null ? null : new Memory(folder, memory.changes());
        Webhook hook = webhook == null
                ? null
                : new Webhook(webhook.signature(), webhook.secret(), webhook.into(), webhook.headers(), null);
        return new TriggerSpec(name, schedule, timeZone, hook, endpoint, kafka, watching, paused, newInputs, maker);
    }
}
