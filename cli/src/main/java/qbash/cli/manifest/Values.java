package qbash.cli.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import qbash.cli.CommandException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;

/** What differs between installations. A manifest refers to one as {@code $value.NAME}. */
final class Values {
    /** With a second dollar sign in front, it stands for itself. */
    private static final Pattern REFERENCE = Pattern.compile("(\\$?)\\$value\\.([A-Za-z_]\\w*)");

    /** A task's code runs as it is written. */
    private static final Pattern CODE = Pattern.compile("/tasks/\\d+/(script|tests|modules)");

    private final Map<String, JsonNode> values = new HashMap<>();

    /** Later files win over earlier ones, and {@code given} over all. */
    static Values of(List<Path> files, Map<String, String> given) {
        Values all = new Values();
        for (Path file : files) {
            if (!(ManifestFile.parse(file).content() instanceof ObjectNode content)) {
                throw new CommandException(file + " must give each value a name, as in: REGION: eu");
            }
            content.forEachEntry(all.values::put);
        }
        given.forEach((name, text) -> all.values.put(
                name,
                text.matches("true|false|0|-?[1-9]\\d*")
                        ? Json.read(text.getBytes(UTF_8), JsonNode.class)
                        : TextNode.valueOf(text)));
        return all;
    }

    /** A text that is only a reference becomes the value, whatever its type. */
    void fill(JsonNode manifest, Function<Violation, CommandException> refusal) {
        replaceTexts(manifest, JsonPointer.empty(), (text, at) -> {
            Function<String, JsonNode> lookUp = name -> Optional.ofNullable(values.get(name))
                    .orElseThrow(() -> refusal.apply(new Violation(
                            at.toString(),
                            "there is no value named %s; give it with --values or --set".formatted(name))));
            Matcher reference = REFERENCE.matcher(text);
            if (reference.matches() && reference.group(1).isEmpty()) {
                return lookUp.apply(reference.group(2)).deepCopy();
            }
            return TextNode.valueOf(reference.replaceAll(found -> {
                if (!found.group(1).isEmpty()) {
                    return Matcher.quoteReplacement(found.group().substring(1));
                }
                JsonNode value = lookUp.apply(found.group(2));
                if (value.isContainerNode()) {
                    throw refusal.apply(new Violation(
                            at.toString(),
                            "%s is a list or a mapping, so it cannot be part of a text".formatted(found.group(2))));
                }
                return Matcher.quoteReplacement(value.asText());
            }));
        });
    }

    /** Makes what only looks like a reference stay text when the manifest is applied. */
    static void escape(JsonNode manifest) {
        replaceTexts(
                manifest,
                JsonPointer.empty(),
                (text, _) -> TextNode.valueOf(REFERENCE.matcher(text).replaceAll("\\$$0")));
    }

    private static JsonNode replaceTexts(
            JsonNode node, JsonPointer at, BiFunction<String, JsonPointer, JsonNode> replacement) {
        if (CODE.matcher(at.toString()).matches()) {
            return node;
        }
        if (node instanceof ObjectNode object) {
            object.properties()
                    .forEach(entry -> entry.setValue(
                            replaceTexts(entry.getValue(), at.appendProperty(entry.getKey()), replacement)));
        } else if (node instanceof ArrayNode array) {
            for (int index = 0; index < array.size(); index++) {
                array.set(index, replaceTexts(array.get(index), at.appendIndex(index), replacement));
            }
        }
        return node.isTextual() && node.textValue().contains("$value.")
                ? replacement.apply(node.textValue(), at)
                : node;
    }
}
