package qbash.memory.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.yaml.YamlDocument;
import qbash.contracts.yaml.YamlWriter;
import qbash.memory.document.DocumentState;

/**
 * A document as a file, with its metadata as front matter. What a file cannot otherwise carry goes under the key
 * {@code qbash}: a {@code name} that is not its path, {@code verbatim} line ends, and {@code metadata} that has that key itself.
 */
final class MarkdownFile {
    private static final String OWN_KEY = "qbash";
    private static final Pattern OWN_LINE = Pattern.compile("(?m)^" + OWN_KEY + ":");
    private static final Pattern OPENING = Pattern.compile("---[ \\t]*+(\\r\\n?|\\n)");
    private static final Pattern CLOSING = Pattern.compile("(?<=[\\r\\n])(---|\\.\\.\\.)[ \\t]*+(\\r\\n?|\\n|\\z)");

    private MarkdownFile() {}

    /** A leading block between two rules is front matter unless it is prose or a list. */
    static ParsedFile read(String file) throws IOException {
        ParsedFile plain = new ParsedFile(null, ParsedFile.withLineFeeds(file), DocumentState.NO_METADATA);
        Matcher opening = OPENING.matcher(file);
        Matcher closing = CLOSING.matcher(file);
        if (!opening.lookingAt() || !closing.find(opening.end())) {
            return plain;
        }
        byte[] yaml = file.substring(0, closing.start()).getBytes(UTF_8);
        JsonNode front;
        try {
            front = new YamlDocument("front matter", new ByteArrayInputStream(yaml), _ -> true).content();
        } catch (QbashException notYaml) {
            // An export's may give the document another name than its path does.
            if (OWN_LINE.matcher(file).region(0, closing.start()).find()) {
                throw notYaml;
            }
            return new ParsedFile(
                    null,
                    plain.content(),
                    null,
                    "Its front matter is not valid YAML, so it is kept as text: "
                            + notYaml.getMessage().replaceFirst("^front matter:(?=\\d)", "line "));
        }
        if (!front.isObject() && !front.isNull()) {
            return plain;
        }
        ObjectNode metadata = front.isNull() ? Json.object() : (ObjectNode) front;
        JsonNode own = metadata.path(OWN_KEY).isObject() ? metadata.remove(OWN_KEY) : Json.object();
        if (own.has("metadata")) {
            metadata.set(OWN_KEY, own.get("metadata"));
        }
        String content = file.substring(closing.end());
        return new ParsedFile(
                own.path("name").textValue(),
                own.path("verbatim").asBoolean() ? content : ParsedFile.withLineFeeds(content),
                JsonText.of(metadata));
    }

    /** {@code named} says that the file's path does not give the document's name. */
    static String write(DocumentState document, boolean named) {
        ObjectNode front = DocumentState.tree(document.metadata());
        ObjectNode own = Json.object();
        if (named) {
            own.put("name", document.name());
        }
        if (document.content().contains("\r")) {
            own.put("verbatim", true);
        }
        if (front.has(OWN_KEY)) {
            own.set("metadata", front.remove(OWN_KEY));
        }
        if (!own.isEmpty()) {
            front.set(OWN_KEY, own);
        }
        boolean bare = front.isEmpty()
                && !document.content().startsWith("---")
                && !document.content().startsWith("\uFEFF");
        return bare ? document.content() : "---\n" + YamlWriter.write(front) + "---\n" + document.content();
    }
}
