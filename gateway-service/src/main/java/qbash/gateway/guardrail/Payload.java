package qbash.gateway.guardrail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import qbash.contracts.guardrail.ValueScanner;
import qbash.contracts.json.Json;

/** The parts of a message that people, tools or models have written, apart from its ids and its protocol's own words. */
final class Payload {
    private static final Set<String> PROTOCOL_KEYS =
            Set.of("type", "mimeType", "data", "role", "resultType", "requestState");

    /** These hold whatever their authors like, under any key. */
    private static final Set<String> FREE_KEYS = Set.of("structuredContent", "_meta");

    private record Place(ObjectNode holder, String key) {}

    private final JsonNode message;
    private final List<Place> places = new ArrayList<>();

    private Payload(JsonNode message) {
        this.message = message;
    }

    /** Of a tool's result, a resource or a prompt. */
    static Payload ofResult(JsonNode result) {
        Payload payload = new Payload(result);
        payload.addResult(result);
        return payload;
    }

    private void addResult(JsonNode part) {
        if (part instanceof ObjectNode holder) {
            holder.forEachEntry((key, value) -> {
                if (value.isContainerNode()
                        && !FREE_KEYS.contains(key)
                        && value.valueStream().anyMatch(item -> value.isObject() || item.isObject())) {
                    addResult(value);
                } else if (!PROTOCOL_KEYS.contains(key) && !value.isBoolean()) {
                    places.add(new Place(holder, key));
                }
            });
        } else {
            part.forEach(this::addResult);
        }
    }

    /** Of a request to a model, or of its reply. */
    static Payload ofChat(JsonNode chat) {
        Payload payload = new Payload(chat);
        payload.add(chat, "system");
        Stream.concat(Stream.of(chat), chat.path("messages").valueStream()).forEach(message -> {
            payload.add(message, "content");
            message.path("tool_calls").forEach(call -> payload.add(call, "arguments"));
        });
        return payload;
    }

    private void add(JsonNode holder, String key) {
        if (holder.has(key)) {
            places.add(new Place((ObjectNode) holder, key));
        }
    }

    /** How many of a request's parts come after the model's own last message. */
    int sinceLastReply() {
        List<JsonNode> latest = message.path("messages").valueStream().toList().reversed();
        long unanswered = latest.stream()
                .takeWhile(one -> !one.path("role").asText().equals("assistant"))
                .count();
        return unanswered == latest.size() ? places.size() : (int) Math.max(1, unanswered);
    }

    /** Each is an object of one key, which says what it is. */
    ArrayNode parts() {
        ArrayNode parts = Json.MAPPER.createArrayNode();
        places.forEach(
                place -> parts.addObject().set(place.key(), place.holder().get(place.key())));
        return parts;
    }

    /** Changes the message itself. What a model's reasoning state holds cannot be masked, so a changed message loses that. */
    JsonNode replaceWith(JsonNode parts) {
        for (int index = 0; index < places.size(); index++) {
            Place place = places.get(index);
            JsonNode part = parts.get(index).elements().next();
            if (ValueScanner.isChanged(part, place.holder().get(place.key()))) {
                place.holder().without("reasoning_state");
                place.holder().set(place.key(), part);
            }
        }
        return message;
    }
}
