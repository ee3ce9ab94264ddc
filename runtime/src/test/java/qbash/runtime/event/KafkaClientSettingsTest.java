package qbash.runtime.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class KafkaClientSettingsTest {

    @Test
    void theOperatorTunesTimesButCannotWeakenDelivery() {
        assertThat(KafkaClientSettings.merge(
                        Map.of("session.timeout.ms", 6000, "group.id", "ours", "acks", "all"),
                        Map.of("session.timeout.ms", "30000", "group.id", "theirs", "acks", "0", "client.rack", "a")))
                .isEqualTo(
                        Map.of("session.timeout.ms", "30000", "group.id", "ours", "acks", "all", "client.rack", "a"));
    }

    @Test
    void aLongerRequestTimeoutLengthensDeliveryToFit() {
        assertThat(KafkaClientSettings.merge(
                        Map.of("request.timeout.ms", 5000, "linger.ms", 50, "delivery.timeout.ms", 10_000),
                        Map.of("request.timeout.ms", "60000")))
                .containsEntry("request.timeout.ms", "60000")
                .containsEntry("delivery.timeout.ms", "60050");
    }
}
