package qbash.registry.shared.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.text.Bytes;

/** The OpenAPI description. Requests are checked against it, so it cannot drift from what the API takes. */
public final class ApiDescription {
    static final String ROOT = "/api/v1";
    static final JsonNode MANIFEST_SCHEMA = Json.resource(ApiDescription.class, "manifest.schema.json");

    private static final Set<String> MANIFEST_ONLY =
            Set.of("renamed_from", "script_file", "module_files", "tests_file", "html_file", "css_file");
    private static final Pattern DEFINITION = Pattern.compile("#/\\$defs/(\\w+)");
    private static final YAMLMapper YAML = new YAMLMapper();

    /** The sections of a manifest whose items have an owner. */
    private static final List<String> RESOURCE_KINDS = MANIFEST_SCHEMA
            .path("properties")
            .propertyStream()
            .map(section -> section.getKey().replaceFirst("s$", ""))
            .filter(kind -> hasKey(kind, "owner"))
            .toList();

    static final ObjectNode DOCUMENT = assemble();

    private ApiDescription() {}

    /** The default that the manifest's schema states for one key of a definition; a missing node if there is none. */
    public static JsonNode defaultOf(String kind, String key) {
        return MANIFEST_SCHEMA
                .path("$defs")
                .path(kind)
                .path("properties")
                .path(key)
                .path("default");
    }

    /** The keys of a definition that have a default, each with it. */
    public static ObjectNode defaultsOf(String kind) {
        ObjectNode defaults = Json.object();
        keysOf(kind).forEach(key -> defaults.set(key, defaultOf(kind, key)));
        return defaults.removeIf(JsonNode::isMissingNode);
    }

    /** In the schema's order. The path begins under {@code $defs}. */
    public static List<String> keysOf(String path) {
        return MANIFEST_SCHEMA
                .requiredAt("/$defs/" + path + "/properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .toList();
    }

    public static boolean hasKey(String kind, String key) {
        return MANIFEST_SCHEMA.at("/$defs/" + kind + "/properties").has(key);
    }

    /** What a {@code $ref} stands for. Any other node is returned as it is. */
    static JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? resolve(DOCUMENT.at(node.path("$ref").asText().substring(1))) : node;
    }

    /** A {@code $defs} name such as {@code tool_name} is the component {@code ToolName}. */
    static String component(String name) {
        return Stream.of(name.split("_"))
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(Collectors.joining());
    }

    private static ObjectNode assemble() {
        ObjectNode document = parse(text("openapi.yaml"));
        for (String kind : RESOURCE_KINDS) {
            String routes = text("resource-routes.yaml")
                    .replace("KIND_PARAMETER", kind)
                    .replace("KINDState", component(kind + "_state"))
                    .replace("KINDS", kind + "s")
                    .replace("KIND", component(kind));
            merge(document, parse(routes));
        }
        merge(document, parse(text("documents.yaml")));
        merge(document, parse(text("graphs.yaml")));
        merge(document, parse(text("agents.yaml")));
        merge(document, parse(text("apps.yaml")));
        DocumentRouteDescriber.complete(document);
        addManifest(document.withObject("/components/schemas"));
        for (JsonNode path : document.path("paths")) {
            path.findParents("operationId")
                    .forEach(operation ->
                            operation.withObject("/responses/default").put("$ref", "#/components/responses/Problem"));
        }
        return document;
    }

    /** The manifest's schema, as components. What defines a resource there also creates and changes it in the API. */
    private static void addManifest(ObjectNode schemas) {
        UnaryOperator<String> name = definition -> component(
                MANIFEST_SCHEMA.path("properties").has(definition + "s") ? "manifest_" + definition : definition);
        ObjectNode manifest = parse(DEFINITION
                .matcher(MANIFEST_SCHEMA.toString())
                .replaceAll(reference -> "#/components/schemas/" + name.apply(reference.group(1))));
        manifest.remove("$defs").forEachEntry((definition, schema) -> schemas.set(name.apply(definition), schema));
        schemas.set("Manifest", manifest.without("$schema"));
        schemas.set("NewMember", schemas.path("ManifestMember"));
        for (String kind : RESOURCE_KINDS) {
            addBodies(schemas, component(kind));
        }
    }

    private static void addBodies(ObjectNode schemas, String kind) {
        ObjectNode creation = schemas.path("Manifest" + kind).deepCopy();
        creation.withObjectProperty("properties").remove(MANIFEST_ONLY);
        creation.withArrayProperty("required").removeIf(key -> key.asText().equals("slug"));
        schemas.set("New" + kind, creation);

        ObjectNode change =
                schemas.putObject(kind + "Change").put("type", "object").put("additionalProperties", false);
        creation.path("properties").forEachEntry((key, schema) -> {
            change.withObjectProperty("properties")
                    .putObject(key)
                    .putArray("anyOf")
                    .add(schema)
                    .addObject()
                    .put("type", "null");
            if (!schema.has("writeOnly")) {
                schemas.withObjectProperty(kind)
                        .withObjectProperty("properties")
                        .set(key, schema);
            }
        });
    }

    private static void merge(ObjectNode into, JsonNode more) {
        more.forEachEntry((key, value) -> {
            if (into.path(key) instanceof ObjectNode present) {
                merge(present, value);
            } else {
                into.set(key, value);
            }
        });
    }

    private static ObjectNode parse(String yaml) {
        try {
            return YAML.readValue(yaml, ObjectNode.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(String file) {
        return Bytes.resource(ApiDescription.class, file);
    }
}
