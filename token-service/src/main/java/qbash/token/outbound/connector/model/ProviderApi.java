package qbash.token.outbound.connector.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.ChatModel;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.ConnectorType;
import qbash.contracts.model.Chat;
import qbash.contracts.model.ChatSettings;

/**
 * One API through which models are called. LangChain4j writes its requests and reads its replies. The rest of these methods do what
 * that library loses or gets wrong: it alters or drops reasoning state, and the stop reasons that it does not know.
 */
interface ProviderApi {
    /** Unless the account says which, OpenAI and Azure get the Responses API, and the servers that imitate them the older one. */
    static ProviderApi of(ConnectorType type, ChatSettings.@Nullable Api chosen, URI url) {
        if (type == ConnectorType.ANTHROPIC) {
            return new MessagesApi();
        }
        boolean responses = chosen == null ? ProviderHosts.hasResponses(url) : chosen == ChatSettings.Api.RESPONSES;
        return responses ? new ResponsesApi() : new ChatCompletionsApi();
    }

    String path();

    default Map<String, String> headers() {
        return Map.of();
    }

    ChatModel model(ChatTransport transport, String name, Chat.Request request);

    /** Changes the body that the library wrote, and asks for a stream. */
    void amend(ObjectNode body);

    /** Puts back what {@link #reasoningOf} gave for each of the body's messages that has it. */
    void restoreReasoning(ObjectNode body, List<ChatMessage> messages);

    /** What a stream's event adds to the reply's own text. Reasoning is none of that. */
    String textIn(JsonNode event);

    /** Adds a stream's event to the reply, which ends up as it would have come whole. */
    void merge(ObjectNode reply, JsonNode event);

    /** Empty if the reply gives none. */
    String stopReasonOf(JsonNode reply);

    /** What the provider wants back with this reply in later requests. Missing if that is nothing. */
    JsonNode reasoningOf(JsonNode reply);
}
