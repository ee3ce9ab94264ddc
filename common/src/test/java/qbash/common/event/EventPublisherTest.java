package qbash.common.event;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.mutiny.Uni;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import qbash.common.credential.Authentication;
import qbash.common.internal.Service;

class EventPublisherTest {
    private final List<CompletableFuture<Void>> sent = new ArrayList<>();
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
            null);
    /** With room for two of those. */
    private final EventPublisher publisher = new EventPublisher(Service.GATEWAY, 25_000, (_, _) -> {
        sent.add(new CompletableFuture<>());
        return Uni.createFrom().completionStage(sent.getLast());
    });

    @Test
    void whileKafkaIsAwayWhatDoesNotFitIsCounted() {
        publish(5);

        assertThat(sent).hasSize(2);
        assertThat(publisher.dropped()).isEqualTo(3);
    }

    @Test
    void takenAndRefusedEventsBothMakeRoom() {
        publish(2);
        sent.get(0).complete(null);
        sent.get(1).completeExceptionally(new IllegalStateException("refused"));

        publish(2);

        assertThat(sent).hasSize(4);
        assertThat(publisher.dropped()).isEqualTo(1);
    }

    private void publish(int times) {
        IntStream.range(0, times).forEach(_ -> publisher.publish(UUID.randomUUID(), event));
    }
}
