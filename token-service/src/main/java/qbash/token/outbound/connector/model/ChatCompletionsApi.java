package qbash.token.outbound.connector.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.util.List;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.model.Chat;

/** OpenAI's older API, which Gemini, DeepSeek, Ollama and most others imitate. */
final class ChatCompletionsApi implements ProviderApi {
    /** DeepSeek's key for a message's reasoning. */
    static final String REASONING = "reasoning_content";

    /** Gemini's key for a thought signature, in a message or a call. */
    static final String EXTRA = "extra_content";

    private static final int MAX_CALLS = 1_000;

    @Override
    public String path() {
        return "/chat/completions";
    }

    @Override
    public ChatModel model(ChatTransport transport, String name, Chat.Request request) {
        return OpenAiChatModel.builder()
                .httpClientBuilder(transport)
                .maxRetries(0)
                .modelName(name)
                .temperature(request.temperature())
                .maxTokens(request.maxOutputTokens())
                .reasoningEffort(
                        request.reasoningEffort() == null
                                ? null
                                : request.reasoningEffort().level())
                .responseFormat(ChatMapper.formatOf(request))
                .build();
    }

    @Override
    public void amend(ObjectNode body) {
        body.put("stream", true).putObject("stream_options").put("include_usage", true);
    }

    @Override
    public void restoreReasoning(ObjectNode body, List<ChatMessage> messages) {
        ChatMapper.forEachReasoning(body, messages, (message, reasoning) -> {
            message.setAll(reasoning.<ObjectNode>deepCopy().retain(REASONING, EXTRA));
            for (int index = 0; index < message.path("tool_calls").size(); index++) {
                if (reasoning.path("tool_calls").path(index) instanceof ObjectNode kept) {
                    ((ObjectNode) message.get("tool_calls").get(index)).setAll(kept);
                }
            }
        });
    }

    @Override
    public String textIn(JsonNode event) {
        return event.at("/choices/0/delta/content").asText("");
    }

    @Override
    public void merge(ObjectNode reply, JsonNode event) {
        StreamedReply.copy(event, reply, "usage");
        JsonNode part = event.at("/choices/0");
        if (!part.isObject()) {
            return;
        }
        ObjectNode choice = reply.withObject("/choices/0");
        if (!part.path("finish_reason").asText("").isEmpty()) {
            StreamedReply.copy(part, choice, "finish_reason");
        }
        ObjectNode message = choice.withObjectProperty("message").put("role", "assistant");
        JsonNode delta = part.path("delta");
        Stream.of("content", "refusal", REASONING).forEach(key -> StreamedReply.append(message, key, delta.path(key)));
        // Mistral's reasoning models give a list of parts in place of a text.
        delta.path("content").forEach(piece -> StreamedReply.append(message, "content", piece.path("text")));
        StreamedReply.copy(delta, message, EXTRA);
        for (JsonNode fragment : delta.path("tool_calls")) {
            ObjectNode call = callOf(fragment, message.withArrayProperty("tool_calls"));
            StreamedReply.copy(fragment, call, EXTRA);
            ObjectNode function = call.withObjectProperty("function");
            if (function.path("name").asText().isEmpty()) {
                StreamedReply.copy(fragment.path("function"), function, "name");
            }
            JsonNode arguments = fragment.at("/function/arguments");
            StreamedReply.append(
                    function, "arguments", arguments.isObject() ? TextNode.valueOf(arguments.toString()) : arguments);
        }
    }

    /** OpenAI numbers the calls that fragments belong to. Gemini does not, and some servers give every call the number 0. */
    private static ObjectNode callOf(JsonNode fragment, ArrayNode calls) {
        boolean numbered = fragment.hasNonNull("index");
        String id = fragment.path("id").asText("");
        JsonNode latest = calls.valueStream()
                .filter(call -> !numbered || call.path("index").equals(fragment.get("index")))
                .reduce(MissingNode.getInstance(), (_, later) -> later);
        boolean begins = !fragment.at("/function/name").asText("").isEmpty()
                && (id.isEmpty() ? !numbered : !id.equals(latest.path("id").asText()));
        if (latest instanceof ObjectNode call && !begins) {
            return call;
        }
        if (calls.size() == MAX_CALLS) {
            throw new IllegalArgumentException("Too many calls");
        }
        ObjectNode call = calls.addObject().put("id", id).put("type", "function");
        StreamedReply.copy(fragment, call, "index");
        return call;
    }

    @Override
    public String stopReasonOf(JsonNode reply) {
        return reply.at("/choices/0/message/refusal").asText("").isBlank()
                ? reply.at("/choices/0/finish_reason").asText("")
                : "refusal";
    }

    @Override
    public JsonNode reasoningOf(JsonNode reply) {
        JsonNode message = reply.at("/choices/0/message");
        ObjectNode reasoning = Json.object();
        StreamedReply.copy(message, reasoning, REASONING);
        StreamedReply.copy(message, reasoning, EXTRA);
        if (message.path("tool_calls").valueStream().anyMatch(call -> call.hasNonNull(EXTRA))) {
            ArrayNode calls = reasoning.putArray("tool_calls");
            message.get("tool_calls").forEach(call -> StreamedReply.copy(call, calls.addObject(), EXTRA));
        }
        return reasoning.isEmpty() ? MissingNode.getInstance() : reasoning;
    }
}
