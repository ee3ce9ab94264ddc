package qbash.contracts.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import com.networknt.schema.regex.RegularExpression;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import qbash.contracts.error.Violation;
import qbash.contracts.text.LinearPatterns;

/** A compiled JSON Schema, 2020-12 unless it says otherwise. It never fetches a remote reference. */
public final class JsonSchema {
    private static final int MAX_VIOLATIONS = 50;
    /** The validator collects every fault before it returns any, so in a larger value it stops at the first. */
    private static final int MAX_VALUES_CHECKED_IN_FULL = 20_000;

    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemaLoader(loader -> loader.fetchRemoteResources(false))
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .pathType(PathType.JSON_POINTER)
                            .locale(Locale.ENGLISH)
                            .regularExpressionFactory(JsonSchema::linearTime)
                            .build()));

    /** The dialects' own schemas, which come with the library. */
    private static final SchemaRegistry DIALECTS = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemaRegistryConfig(SchemaRegistryConfig.builder()
                    .pathType(PathType.JSON_POINTER)
                    .locale(Locale.ENGLISH)
                    .build()));

    private final JsonNode document;
    private final Schema schema;

    public JsonSchema(JsonNode schema) {
        this.document = schema;
        this.schema = REGISTRY.getSchema(schema);
    }

    /** What is wrong with a schema that someone else wrote, if anything. */
    public static Optional<String> faultOf(JsonNode schema) {
        try {
            String dialect = SpecificationVersion.fromDialectId(
                            schema.path("$schema").asText())
                    .orElse(SpecificationVersion.DRAFT_2020_12)
                    .getDialectId();
            Optional<String> fault = DIALECTS.getSchema(SchemaLocation.of(dialect)).validate(schema).stream()
                    .map(error -> "%s %s".formatted(error.getInstanceLocation(), error.getMessage()))
                    .findFirst();
            if (fault.isEmpty()) {
                REGISTRY.getSchema(schema).initializeValidators();
            }
            return fault;
        } catch (RuntimeException | StackOverflowError unusable) {
            return Optional.of("it has a reference, a pattern or a dialect that cannot be used");
        }
    }

    public List<Violation> check(JsonNode value) {
        boolean large = countValues(value) > MAX_VALUES_CHECKED_IN_FULL;
        return schema.validate(value, context -> context.executionConfig(config -> config.failFast(large))).stream()
                .limit(MAX_VIOLATIONS)
                .map(this::describe)
                .distinct()
                .toList();
    }

    private static int countValues(JsonNode node) {
        int count = 1;
        for (JsonNode value : node) {
            count += countValues(value);
        }
        return count;
    }

    private static RegularExpression linearTime(String regex) {
        Pattern pattern = LinearPatterns.compile(regex);
        return text -> pattern.matcher(text).find();
    }

    private Violation describe(Error error) {
        String pointer = error.getInstanceLocation().toString();
        return switch (error.getKeyword()) {
            case "additionalProperties" ->
                new Violation(
                        JsonPointer.compile(pointer)
                                .appendProperty(error.getProperty())
                                .toString(),
                        "is not a known key" + knownKeys(error));
            case "enum" -> new Violation(pointer, "must be one of " + error.getSchemaNode());
            case "required" -> new Violation(pointer, "'" + error.getProperty() + "' is required");
            case "minLength" ->
                new Violation(pointer, error.getSchemaNode().asInt() == 1 ? "cannot be empty" : error.getMessage());
            case "pattern" -> byExample(error, sibling(error, "examples"), "is");
            case "propertyNames" ->
                byExample(
                        error,
                        error.getSchemaNode().path("examples"),
                        "has a key, '" + error.getProperty() + "', that is");
            case null, default -> new Violation(pointer, error.getMessage());
        };
    }

    /** Examples say more than a regular expression does. */
    private static Violation byExample(Error error, JsonNode examples, String subject) {
        return new Violation(
                error.getInstanceLocation().toString(),
                examples.isEmpty() ? error.getMessage() : subject + " not written like these: " + examples);
    }

    private JsonNode sibling(Error error, String keyword) {
        return document.at(error.getSchemaLocation()
                .getFragment()
                .getParent()
                .append(keyword)
                .toString());
    }

    private String knownKeys(Error error) {
        JsonNode properties = sibling(error, "properties");
        return properties.isEmpty()
                ? ""
                : properties
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .collect(Collectors.joining(", ", " (known: ", ")"));
    }
}
