package qbash.registry.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopicDoubtsTest {
    @Test
    void aTopicThatTakesNothingIsTriedEverMoreRarelyWhileAnotherFlows() {
        TopicDoubts doubts = new TopicDoubts();
        doubts.note("good", true);

        IntStream tried = IntStream.range(0, 200).filter(second -> doubts.admit("bad", Instant.ofEpochSecond(second)));

        assertThat(tried).containsExactly(0, 1, 3, 7, 15, 31, 63, 123, 183);
        assertThat(doubts.resting(Instant.ofEpochSecond(200))).containsExactly("bad");
        assertThat(List.of(doubts.admit("good", Instant.EPOCH), doubts.admit("good", Instant.EPOCH)))
                .containsOnly(true);
    }
}
