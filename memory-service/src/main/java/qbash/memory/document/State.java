package qbash.memory.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import qbash.common.json.Json;
import qbash.common.json.JsonText;

/** All that a version of a document holds. */
public record State(String name, String content, JsonText metadata, boolean archived) {
    public static final JsonText NO_METADATA = new JsonText("{}");

    public State archived(boolean wanted) {
        return new State(name, content, metadata, wanted);
    }

    /** The text begins on a line of its own. */
    State appending(String text) {
        boolean apart = content.isEmpty() || content.endsWith("\n") || text.startsWith("\n") || text.isEmpty();
        return new State(name, content + (apart ? "" : "\n") + text, metadata, archived);
    }

    /** Its metadata, with these keys in place of its own. A null removes its key. */
    public JsonText merged(JsonText given) {
        ObjectNode merged = tree(metadata);
        tree(given).forEachEntry((key, value) -> {
            if (value.isNull()) {
                merged.remove(key);
            } else {
                merged.set(key, value);
            }
        });
        return JsonText.of(merged);
    }

    public static ObjectNode tree(JsonText metadata) {
        return Json.read(metadata.json().getBytes(UTF_8), ObjectNode.class);
    }
}
