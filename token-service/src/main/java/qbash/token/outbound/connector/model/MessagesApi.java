package qbash.token.outbound.connector.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.model.Chat;
import qbash.contracts.model.ReasoningEffort;

/** Anthropic's API. */
final class MessagesApi implements ProviderApi {
    /** The API needs a limit, and thinking counts against it. */
    static final int DEFAULT_OUTPUT_TOKENS = 64_000;

    /** A call's arguments, until they are a whole JSON object. */
    private static final String PARTIAL = "partial_json";

    @Override
    public String path() {
        return "/messages";
    }

    @Override
    public Map<String, String> headers() {
        return Map.of("anthropic-version", "2023-06-01");
    }

    @Override
    public ChatModel model(ChatTransport transport, String name, Chat.Request request) {
        AnthropicChatModel.AnthropicChatModelBuilder builder = AnthropicChatModel.builder()
                .httpClientBuilder(transport)
                .apiKey("unused")
                .maxRetries(0)
                .modelName(name)
                .temperature(request.temperature())
                .maxTokens(requireNonNullElse(request.maxOutputTokens(), DEFAULT_OUTPUT_TOKENS));
        ReasoningEffort effort = request.reasoningEffort();
        if (effort == ReasoningEffort.NONE) {
            builder.thinkingType("disabled");
        } else if (effort != null) {
            String level = (effort == ReasoningEffort.MINIMAL ? ReasoningEffort.LOW : effort).level();
            builder.thinkingType("adaptive").customParameters(Map.of("output_config", Map.of("effort", level)));
        }
        return builder.build();
    }

    @Override
    public void amend(ObjectNode body) {
        body.put("stream", true);
    }

    @Override
    public void restoreReasoning(ObjectNode body, List<ChatMessage> messages) {
        ChatMapper.forEachReasoning(body, messages, (message, blocks) -> message.set("content", blocks));
    }

    @Override
    public String textIn(JsonNode event) {
        return event.at("/delta/text").asText("");
    }

    @Override
    public void merge(ObjectNode reply, JsonNode event) {
        JsonNode delta = event.path("delta");
        switch (event.path("type").asText()) {
            case "message_start" -> reply.setAll((ObjectNode) event.path("message"));
            case "content_block_start" -> reply.withArrayProperty("content").add(event.path("content_block"));
            case "content_block_delta" ->
                Stream.of("text", "thinking", "signature", PARTIAL)
                        .forEach(key -> StreamedReply.append(blockOf(reply, event), key, delta.path(key)));
            case "content_block_stop" -> endArguments(blockOf(reply, event));
            case "message_delta" -> {
                StreamedReply.copy(delta, reply, "stop_reason");
                JsonNode usage = event.path("usage");
                usage.fieldNames()
                        .forEachRemaining(key -> StreamedReply.copy(usage, reply.withObjectProperty("usage"), key));
            }
            default -> {}
        }
    }

    private static ObjectNode blockOf(ObjectNode reply, JsonNode event) {
        return (ObjectNode) reply.path("content").path(event.path("index").asInt());
    }

    private static void endArguments(ObjectNode block) {
        String arguments = block.path(PARTIAL).asText();
        if (arguments.isEmpty()) {
            block.remove(PARTIAL);
        } else if (Json.readIfAny(arguments.getBytes(UTF_8)) instanceof ObjectNode input) {
            block.remove(PARTIAL);
            block.set("input", input);
        }
    }

    @Override
    public String stopReasonOf(JsonNode reply) {
        String reason = reply.path("stop_reason").asText("");
        return reason.equals("tool_use") && hasUnfinishedCall(reply) ? "malformed_tool_use" : reason;
    }

    private static boolean hasUnfinishedCall(JsonNode reply) {
        return reply.path("content").valueStream().anyMatch(block -> block.has(PARTIAL));
    }

    /** All of its blocks, as their order is signed too. The API refuses an empty text, and a message that ends in thinking. */
    @Override
    public JsonNode reasoningOf(JsonNode reply) {
        List<JsonNode> blocks = reply.path("content")
                .valueStream()
                .filter(block ->
                        !block.has("text") || !block.get("text").asText().isBlank())
                .toList();
        boolean usable = blocks.stream().anyMatch(MessagesApi::isThinking)
                && !isThinking(blocks.getLast())
                && !hasUnfinishedCall(reply);
        return usable ? Json.tree(blocks) : MissingNode.getInstance();
    }

    private static boolean isThinking(JsonNode block) {
        return block.path("type").asText().endsWith("thinking");
    }
}
