package qbash.runner.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import qbash.contracts.model.Chat;

class ShortenerTest {
    private static final int LIMIT = 1_000;

    @Test
    void aShortenedConversationIsStillOneThatAProviderTakes() {
        Random random = new Random(1);
        List<Chat.Message> messages = new ArrayList<>();
        AtomicInteger summaries = new AtomicInteger();
        for (int turn = 0; turn < 300; turn++) {
            Chat.Message request = Chat.Message.of(Chat.Role.USER, turn + "x".repeat(random.nextInt(400)));
            messages.add(request);
            for (int calls = random.nextInt(8); calls > 0; calls--) {
                Chat.ToolUse use = new Chat.ToolUse(turn + "-" + calls, "look", "{}");
                messages.add(new Chat.Message(Chat.Role.ASSISTANT, "", List.of(use), null, false, null));
                messages.add(use.answer("y".repeat(random.nextInt(900)), false));
                Chat.Message latest = messages.getLast();

                messages = new ArrayList<>(
                        Shortener.shorten(messages, LIMIT, _ -> "summary " + summaries.incrementAndGet()));

                assertThat(Shortener.tokensIn(messages)).isLessThanOrEqualTo(LIMIT);
                assertThat(messages).contains(request).endsWith(latest);
                assertThat(messages.getFirst().role()).isEqualTo(Chat.Role.USER);
                for (int index = 1; index < messages.size(); index++) {
                    assertThat(messages.get(index - 1).toolCalls().stream()
                                    .map(Chat.ToolUse::id)
                                    .findFirst()
                                    .orElse(null))
                            .isEqualTo(messages.get(index).toolCallId());
                }
            }
            messages.add(Chat.Message.of(Chat.Role.ASSISTANT, "Done."));
        }
        assertThat(summaries.get()).isBetween(50, 500);
    }

    @Test
    void oneLongRequestIsNotSummarizedAgainAndAgain() {
        Chat.ToolUse use = new Chat.ToolUse("1", "look", "{}");
        List<Chat.Message> messages = List.of(
                Chat.Message.of(Chat.Role.USER, "x".repeat(9_000)),
                new Chat.Message(Chat.Role.ASSISTANT, "", List.of(use), null, false, null),
                use.answer("seen", false));

        assertThat(Shortener.shorten(messages, LIMIT, _ -> "summary")).isEqualTo(messages);
    }
}
