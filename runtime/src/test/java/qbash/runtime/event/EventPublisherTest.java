package qbash.runtime.event;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.junit.jupiter.api.Test;
import qbash.contracts.credential.Authentication;
import qbash.contracts.event.ToolCall;
import qbash.contracts.service.Service;

class EventPublisherTest {
    private final BlockingQueue<Message<String>> sent = new LinkedBlockingQueue<>();
    private final ToolCall event = new ToolCall(
            UUID.randomUUID(),
            null,
            UUID.randomUUID(),
            Authentication.RUN,
            null,
            "t".repeat(10_000),
            Instant.EPOCH,
            0,
            ToolCall.Status.SUCCESS,
            List.of(),
            0,
            null,
            null,
            null,
            null,
            List.of(),
            null);
    /** With room for two of those. */
    private final EventPublisher publisher = new EventPublisher(Service.GATEWAY, 25_000, sent::add);

    @Test
    void whileKafkaIsAwayWhatDoesNotFitIsCounted() throws InterruptedException {
        publish(5);

        assertThat(List.of(sent.take(), sent.take()))
                .allMatch(record -> record.getPayload().contains("ttt"));
        assertThat(publisher.dropped()).isEqualTo(3);
    }

    @Test
    void takenAndRefusedEventsBothMakeRoom() throws InterruptedException {
        publish(2);
        sent.take().ack();
        sent.take().nack(new IllegalStateException("refused"));

        publish(2);

        assertThat(publisher.dropped()).isEqualTo(1);
    }

    private void publish(int times) {
        IntStream.range(0, times).forEach(_ -> publisher.publish(UUID.randomUUID(), event));
    }
}
