package qbash.registry.execution.conversation;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "qbash.conversations")
interface ConversationSettings {
    /** How long a conversation with an agent is kept after its last message. */
    @WithDefault("30d")
    Duration retention();
}
