package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** The Kafka topics, as another service sees them. */
class EventsTest {
    private static final List<String> TOPICS = List.of("qbash.run.requests", "qbash.run.events", "qbash.run.status");

    private final Installation qbash = Installation.shared();

    @Test
    void aRunTellsItsStoryWithoutItsValues() {
        McpServer server = new Scenario("qbash.log('a line'); qbash.output(qbash.inputs['word'] * 2)")
                .taskWith("inputs", "[{\"name\": \"word\"}]")
                .waiting(0)
                .serve();
        String id = server.call("work", Map.of("word", "confidential")).executionId();

        List<JsonNode> events = new ArrayList<>();
        try (KafkaConsumer<String, String> consumer = qbash.consumerOf(TOPICS)) {
            eventually(() -> {
                consumer.poll(Duration.ofMillis(200)).forEach(record -> {
                    if (id.equals(record.key())) {
                        assertThat(record.headers().lastHeader("content-type").value())
                                .asString(UTF_8)
                                .isEqualTo("application/cloudevents+json");
                        events.add(json(record.value()));
                    }
                });
                assertThat(events.stream().map(EventsTest::summary).distinct())
                        .containsExactlyInAnyOrder(
                                "qbash.run.requested",
                                "qbash.run.status.changed 1 queued",
                                "qbash.run.status.changed 2 running",
                                "qbash.run.attempt.started",
                                "qbash.run.logged [\"a line\"]",
                                "qbash.run.attempt.ended",
                                "qbash.run.status.changed 3 success");
            });
        }
        assertThat(events)
                .allMatch(event -> event.get("specversion").asText().equals("1.0") && event.has("organization"));
        assertThat(events.toString()).doesNotContain("confidential");
    }

    @Test
    void unreadableRecordsStopNoConsumer() throws Exception {
        List<String> junk = Arrays.asList(
                "not JSON",
                "null",
                "",
                null,
                "{\"type\": \"qbash.run.logged\", \"data\": {}}",
                "{\"type\": \"qbash.run.requested\", \"data\": 7}");
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", qbash.broker()), new StringSerializer(), new StringSerializer())) {
            for (String topic : TOPICS.subList(0, 2)) {
                for (int partition = 0;
                        partition < producer.partitionsFor(topic).size();
                        partition++) {
                    for (String value : junk) {
                        producer.send(new ProducerRecord<>(topic, partition, "junk", value))
                                .get();
                    }
                }
            }
        }

        McpServer server = new Scenario("print('still here')").waiting(0).serve();
        String id = server.call("work", Map.of()).executionId();
        eventually(() -> assertThat(server.lines(id)).containsExactly("still here"));
    }

    private static String summary(JsonNode event) {
        JsonNode data = event.get("data");
        return "%s %s %s%s"
                .formatted(
                        event.get("type").asText(),
                        data.path("sequence"),
                        data.path("status").asText(),
                        data.path("lines"))
                .replaceAll(" +", " ")
                .strip();
    }
}
