package qbash.registry.task;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import qbash.common.json.Json;
import qbash.common.json.JsonSchema;
import qbash.registry.resource.Place;

/** One input that a task declares. */
public record TaskInput(
        String name,
        Type type,
        @Nullable String description,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean required,
        @JsonProperty("default") @Nullable JsonNode defaultValue,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> options) {

    public enum Type {
        TEXT,
        NUMBER,
        BOOLEAN,
        SELECT,
        LIST,
        @JsonProperty("multi-select")
        MULTI_SELECT,
        JSON
    }

    public TaskInput {
        type = requireNonNullElse(type, Type.TEXT);
        defaultValue = defaultValue == null || defaultValue.isNull() ? null : defaultValue;
    }

    ObjectNode schema() {
        ObjectNode schema = switch (type) {
            case TEXT -> typed("string");
            case NUMBER -> typed("number");
            case BOOLEAN -> typed("boolean");
            case SELECT -> choice();
            case LIST -> typed("array").set("items", Json.object());
            case MULTI_SELECT -> typed("array").set("items", choice());
            case JSON -> typed("object").set("properties", Json.object());
        };
        if (description != null) {
            schema.put("description", description);
        }
        return defaultValue == null ? schema : schema.set("default", defaultValue);
    }

    void check(Place place) {
        boolean needsOptions = type == Type.SELECT || type == Type.MULTI_SELECT;
        if (needsOptions == options.isEmpty()) {
            place.at("options").reject("select and multi-select inputs need options, and no other type takes them");
        } else if (defaultValue != null) {
            new JsonSchema(schema())
                    .check(defaultValue)
                    .forEach(fault -> place.at("default").reject(fault.toString()));
        }
    }

    private ObjectNode choice() {
        return typed("string").set("enum", Json.tree(options));
    }

    private static ObjectNode typed(String type) {
        return Json.object().put("type", type);
    }
}
