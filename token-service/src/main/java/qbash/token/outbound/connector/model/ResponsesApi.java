package qbash.token.outbound.connector.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiResponsesChatModel;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import qbash.contracts.model.Chat;

/** OpenAI's Responses API. The provider is asked to store nothing, so each request carries the whole conversation. */
final class ResponsesApi implements ProviderApi {
    @Override
    public String path() {
        return "/responses";
    }

    @Override
    public ChatModel model(ChatTransport transport, String name, Chat.Request request) {
        return OpenAiResponsesChatModel.builder()
                .httpClientBuilder(transport)
                .modelName(name)
                .store(false)
                .include(List.of("reasoning.encrypted_content"))
                .temperature(request.temperature())
                // The API takes no lower limit.
                .maxOutputTokens(request.maxOutputTokens() == null ? null : Math.max(16, request.maxOutputTokens()))
                .reasoningEffort(
                        request.reasoningEffort() == null
                                ? null
                                : request.reasoningEffort().level())
                .responseFormat(ChatMapper.formatOf(request))
                .build();
    }

    /** A tool that does not say otherwise is made strict here, which turns its optional parameters into required ones. */
    @Override
    public void amend(ObjectNode body) {
        body.put("stream", true).path("tools").forEach(tool -> ((ObjectNode) tool).put("strict", false));
    }

    /** A reply's own items take the place of those that the library wrote for it: one for its text, and one for each call. */
    @Override
    public void restoreReasoning(ObjectNode body, List<ChatMessage> messages) {
        Iterator<JsonNode> written = body.path("input").iterator();
        ArrayNode input = body.putArray("input");
        for (ChatMessage message : messages) {
            int count = message instanceof AiMessage reply
                    ? (reply.text() == null ? 0 : 1)
                            + reply.toolExecutionRequests().size()
                    : 1;
            List<JsonNode> items = Stream.generate(written::next).limit(count).toList();
            JsonNode reasoning = ChatMapper.reasoningOf(message);
            input.addAll(
                    reasoning.isMissingNode() ? items : reasoning.valueStream().toList());
        }
    }

    @Override
    public String textIn(JsonNode event) {
        return event.path("type").asText().equals("response.output_text.delta")
                ? event.path("delta").asText()
                : "";
    }

    @Override
    public void merge(ObjectNode reply, JsonNode event) {
        switch (event.path("type").asText()) {
            case "response.output_item.done" ->
                reply.withArrayProperty("output").add(event.path("item"));
            case "response.completed", "response.incomplete", "response.failed" -> {
                JsonNode whole = event.path("response");
                Stream.of("status", "incomplete_details", "error", "usage")
                        .forEach(key -> StreamedReply.copy(whole, reply, key));
                if (!whole.path("output").isEmpty()) {
                    StreamedReply.copy(whole, reply, "output");
                }
            }
            default -> {}
        }
    }

    @Override
    public String stopReasonOf(JsonNode reply) {
        return reply.path("output").findValuesAsText("type").contains("refusal")
                ? "refusal"
                : reply.at("/incomplete_details/reason")
                        .asText(reply.path("status").asText(""));
    }

    /** All of its items, since a message's phase should go back too. The API refuses reasoning that nothing follows. */
    @Override
    public JsonNode reasoningOf(JsonNode reply) {
        JsonNode output = reply.path("output");
        boolean usable = reply.path("status").asText().equals("completed")
                && !output.isEmpty()
                && !output.path(output.size() - 1).path("type").asText().equals("reasoning");
        return usable ? output : MissingNode.getInstance();
    }
}
