package qbash.memory.graph;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.memory.words.TextAnalyzer;

/** Something that facts are about. Its type and its name tell it from others, whatever the name's case. */
record Entity(
        String type,
        String name,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        ObjectNode properties) {
    static String keyOf(String name) {
        return TextAnalyzer.fold(name).strip();
    }

    static Entity stored(String type, String name, String properties) {
        return new Entity(type, name, new JsonText(properties).read(ObjectNode.class));
    }

    String propertiesJson() {
        return properties == null ? "{}" : Json.text(properties);
    }
}
