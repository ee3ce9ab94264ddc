package qbash.token.outbound.connector.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.text.LinearPatterns;
import qbash.contracts.text.StoredText;

/** The keywords of a schema that hold no other schema. One that is malformed, or too large, is left out. */
final class SchemaKeywords {
    private static final int MAX_TEXT_BYTES = 1_000;
    private static final int MAX_VALUE_SIZE = 16_000;
    private static final int MAX_PARTS = 30;
    private static final Set<String> TYPES =
            Set.of("string", "number", "integer", "boolean", "array", "object", "null");

    private SchemaKeywords() {}

    static ObjectNode plain(JsonNode schema) {
        ObjectNode result = types(schema);
        for (String keyword : List.of("title", "description", "format", "contentEncoding", "contentMediaType")) {
            if (schema.path(keyword).isTextual()) {
                result.put(keyword, text(schema.path(keyword)));
            }
        }
        for (String keyword :
                List.of("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")) {
            if (schema.path(keyword).isInt() && schema.path(keyword).intValue() >= 0) {
                result.set(keyword, schema.get(keyword));
            }
        }
        for (String keyword : List.of("uniqueItems", "deprecated")) {
            if (schema.path(keyword).booleanValue()) {
                result.put(keyword, true);
            }
        }
        bound(schema, result, "minimum", "exclusiveMinimum");
        bound(schema, result, "maximum", "exclusiveMaximum");
        if (isNumber(schema.path("multipleOf")) && schema.path("multipleOf").doubleValue() > 0) {
            result.set("multipleOf", schema.get("multipleOf"));
        }
        if (schema.path("pattern").isTextual()
                && isPattern(schema.path("pattern").asText())) {
            result.set("pattern", schema.get("pattern"));
        }
        for (String keyword : List.of("enum", "const", "default")) {
            JsonNode value = schema.path(keyword);
            if (!value.isMissingNode() && remainingSize(value, MAX_VALUE_SIZE) >= 0) {
                result.set(keyword, value.deepCopy());
            }
        }
        if (result.remove("enum") instanceof ArrayNode values && !values.isEmpty()) {
            // YAML makes numbers of unquoted values, which no string could then match.
            boolean strings = result.path("type").asText().equals("string");
            ArrayNode allowed = result.putArray("enum");
            values.forEach(value -> allowed.add(
                    strings && (value.isNumber() || value.isBoolean()) ? TextNode.valueOf(value.asText()) : value));
        }
        return result;
    }

    /** A schema of the type alone. */
    static ObjectNode types(JsonNode schema) {
        JsonNode type = schema.path("type");
        List<String> types = (type.isArray() ? type.valueStream().limit(TYPES.size()) : Stream.of(type))
                .map(JsonNode::asText)
                .distinct()
                .toList();
        if (types.isEmpty() || !TYPES.containsAll(types)) {
            return Json.object();
        }
        return Json.object().set("type", types.size() == 1 ? TextNode.valueOf(types.getFirst()) : Json.tree(types));
    }

    static String text(JsonNode value) {
        return OpenApiReader.bounded(value.asText(), MAX_TEXT_BYTES);
    }

    /** As OpenAPI 3.0 says that, or the usual extension of Swagger. */
    static boolean isNullable(JsonNode schema) {
        return schema.path("nullable").booleanValue()
                || schema.path("x-nullable").booleanValue();
    }

    /** Whether it stands for raw bytes, as OpenAPI 3.0, 3.1 or Swagger says that. */
    static boolean isFile(JsonNode schema) {
        return schema.path("format").asText().equals("binary")
                || schema.path("type").asText().equals("file")
                || (schema.has("contentMediaType")
                        && !schema.has("contentEncoding")
                        && !MediaTypes.isText(text(schema.path("contentMediaType"))));
    }

    /** A schema and the first few that it is made of, through references and the given keywords. */
    static List<JsonNode> parts(OpenApiDocument document, JsonNode schema, List<String> keywords) {
        List<JsonNode> parts = new ArrayList<>(List.of(schema));
        for (int next = 0; next < parts.size(); next++) {
            JsonNode part = parts.get(next);
            Stream.concat(
                            Stream.ofNullable(part.get("$ref")).map(reference -> document.target(reference.asText())),
                            keywords.stream()
                                    .flatMap(keyword -> part.path(keyword).valueStream()))
                    .limit(MAX_PARTS - parts.size())
                    .forEach(parts::add);
        }
        return parts;
    }

    /** Whether calls can be checked with it. */
    static boolean isPattern(String pattern) {
        if (pattern.length() > MAX_TEXT_BYTES || !StoredText.isStorable(pattern)) {
            return false;
        }
        try {
            LinearPatterns.compile(pattern);
            return true;
        } catch (QbashException unsupported) {
            return false;
        }
    }

    /** In OpenAPI 3.0, the exclusive keyword is a flag on the other. */
    private static void bound(JsonNode schema, ObjectNode result, String inclusive, String exclusive) {
        if (isNumber(schema.path(inclusive))) {
            result.set(schema.path(exclusive).booleanValue() ? exclusive : inclusive, schema.get(inclusive));
        }
        if (isNumber(schema.path(exclusive))) {
            result.set(exclusive, schema.get(exclusive));
        }
    }

    private static boolean isNumber(JsonNode value) {
        return value.isNumber() && Math.abs((long) value.decimalValue().scale()) <= 400;
    }

    /** What is left of {@code remaining} after the value. It is negative too if the value cannot be stored. */
    private static int remainingSize(JsonNode value, int remaining) {
        if (value.isValueNode()) {
            int left = remaining - value.asText().length() - 3;
            return left >= 0 && (value.isNumber() ? isNumber(value) : StoredText.isStorable(value.asText()))
                    ? left
                    : -1;
        }
        // Charged enough that what fits is not nested deeper than a request may be.
        int left = remaining - 500;
        for (Iterator<String> names = value.fieldNames(); left >= 0 && names.hasNext(); ) {
            left = remainingSize(TextNode.valueOf(names.next()), left);
        }
        for (Iterator<JsonNode> values = value.elements(); left >= 0 && values.hasNext(); ) {
            left = remainingSize(values.next(), left);
        }
        return left;
    }
}
