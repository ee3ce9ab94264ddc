package qbash.contracts.guardrail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.text.Bytes;

/**
 * Looks through values for what some checks can find, and masks it. JSON is scanned a value at a time, also where it is inside a
 * text, so it stays JSON. Each method gives back the very same object if it has masked nothing. It is not for use by several threads.
 */
public final class ValueScanner {
    /** The keys under which MCP and our own operations put bytes. */
    private static final Set<String> BYTES_KEYS = Set.of("base64", "blob");

    private static final int MAX_KEYS_KEPT = 1_000;
    private static final Pattern EVENT_DATA = Pattern.compile("(?m)^(data: ?)?([\\[{].*)");

    /** A check that could not be decided. Its cause says why. */
    public static final class Undecided extends RuntimeException {
        private final transient CompiledCheck check;

        public Undecided(CompiledCheck check, Throwable cause) {
            super(null, cause, false, false);
            this.check = check;
        }

        public CompiledCheck check() {
            return check;
        }
    }

    private final Map<CompiledCheck, Finder> finders;
    private final Set<CompiledCheck> fired = new LinkedHashSet<>();

    /** A list of records has the same keys again and again. */
    private final Set<String> cleanKeys = new HashSet<>();

    public ValueScanner(Map<CompiledCheck, Finder> finders) {
        this.finders = finders;
    }

    /** For those of the checks that have a finder. */
    public static ValueScanner of(List<CompiledCheck> checks) {
        Map<CompiledCheck, Finder> finders = new LinkedHashMap<>();
        checks.forEach(check -> check.finder().ifPresent(finder -> finders.put(check, finder)));
        return new ValueScanner(finders);
    }

    /** The checks that have found anything so far. */
    public Set<CompiledCheck> fired() {
        return fired;
    }

    public JsonNode json(JsonNode value) {
        if (value instanceof ObjectNode object) {
            return object(object);
        }
        if (value instanceof ArrayNode array) {
            ArrayNode masked = array;
            for (int index = 0; index < array.size(); index++) {
                JsonNode item = json(array.get(index));
                if (isChanged(item, array.get(index))) {
                    masked = isChanged(masked, array)
                            ? masked
                            : array.arrayNode().addAll(array);
                    masked.set(index, item);
                }
            }
            return masked;
        }
        if (value.isPojo()) {
            return json(Json.read(Json.bytes(value), JsonNode.class));
        }
        String text = value.isTextual() || value.isNumber() ? value.asText() : "";
        String masked = text(text);
        return isChanged(masked, text) ? TextNode.valueOf(masked) : value;
    }

    private JsonNode object(ObjectNode object) {
        ObjectNode masked = null;
        int passed = 0;
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String key = key(field.getKey());
            JsonNode value = field(field.getKey(), field.getValue());
            if (masked == null && (isChanged(key, field.getKey()) || isChanged(value, field.getValue()))) {
                ObjectNode copy = Json.object();
                object.propertyStream()
                        .limit(passed)
                        .forEach(earlier -> copy.set(earlier.getKey(), earlier.getValue()));
                masked = copy;
            }
            passed++;
            if (masked != null) {
                masked.set(masked.has(key) ? key + " " + passed : key, value);
            }
        }
        return masked == null ? object : masked;
    }

    private String key(String name) {
        if (cleanKeys.contains(name)) {
            return name;
        }
        String masked = plain(name);
        if (!isChanged(masked, name) && cleanKeys.size() < MAX_KEYS_KEPT) {
            cleanKeys.add(name);
        }
        return masked;
    }

    private JsonNode field(String name, JsonNode value) {
        if (!value.isTextual() && !value.isNumber()) {
            return json(value);
        }
        String text = value.asText();
        byte[] bytes = BYTES_KEYS.contains(name) ? decode(text).orElse(null) : null;
        if (bytes != null) {
            byte[] masked = bytes(bytes);
            return isChanged(masked, bytes)
                    ? TextNode.valueOf(Base64.getEncoder().encodeToString(masked))
                    : value;
        }
        JsonNode masked = json(value);
        for (Map.Entry<CompiledCheck, Finder> each : finders.entrySet()) {
            Optional<String> kind = each.getValue().kindOfField(name, text);
            if (kind.isPresent()) {
                fired.add(each.getKey());
                masked = each.getKey().hides() && !isChanged(masked, value)
                        ? TextNode.valueOf("[" + kind.get() + "]")
                        : masked;
            }
        }
        return masked;
    }

    private static Optional<byte[]> decode(String base64) {
        try {
            return Optional.of(Bytes.of(null, base64));
        } catch (QbashException malformed) {
            return Optional.empty();
        }
    }

    /** What has a zero byte is no text, and is left alone. */
    public byte[] bytes(byte[] bytes) {
        Optional<String> unicode = Bytes.asText(bytes);
        String text = unicode.orElseGet(() -> new String(bytes, ISO_8859_1));
        String masked = unicode.isEmpty() && text.indexOf(0) >= 0 ? text : text(text);
        return isChanged(masked, text) ? masked.getBytes(unicode.isPresent() ? UTF_8 : ISO_8859_1) : bytes;
    }

    /** JSON may also come a value on each line, or as server-sent events. */
    public String text(String text) {
        JsonNode tree = jsonIn(text).orElse(null);
        if (tree != null) {
            JsonNode masked = json(tree);
            return isChanged(masked, tree) ? Json.text(masked) : text;
        }
        if (!text.startsWith("{") && !text.startsWith("data:") && !text.startsWith("event:")) {
            return plain(text);
        }
        String lines = EVENT_DATA
                .matcher(text)
                .replaceAll(line -> Matcher.quoteReplacement(requireNonNullElse(line.group(1), "")
                        + (jsonIn(line.group(2)).isPresent() ? text(line.group(2)) : line.group(2))));
        return plain(lines.equals(text) ? text : lines);
    }

    private static Optional<JsonNode> jsonIn(String text) {
        String bare = text.strip();
        return (bare.startsWith("{") && bare.endsWith("}")) || (bare.startsWith("[") && bare.endsWith("]"))
                ? Optional.of(Json.readIfAny(bare.getBytes(UTF_8))).filter(JsonNode::isContainerNode)
                : Optional.empty();
    }

    private String plain(String text) {
        return part(text, 0, text.length());
    }

    /** A part of a text, masked also where a finding only begins or ends in it. */
    public String part(String text, int start, int end) {
        List<Finder.Finding> hidden = new ArrayList<>();
        Optional<PercentDecoded> decoded = PercentDecoded.of(text);
        finders.forEach((check, finder) -> {
            Consumer<Finder.Finding> found = finding -> {
                if (finding.end() > start && finding.start() < end) {
                    fired.add(check);
                    if (check.hides()) {
                        hidden.add(finding);
                    }
                }
            };
            try {
                finder.find(text, found);
                decoded.ifPresent(other -> other.search(finder, found));
            } catch (QbashException failure) {
                throw new Undecided(check, failure);
            }
        });
        if (hidden.isEmpty()) {
            return end - start == text.length() ? text : text.substring(start, end);
        }
        hidden.sort(Comparator.comparingInt(Finder.Finding::start));
        StringBuilder masked = new StringBuilder();
        int copied = start;
        for (Finder.Finding finding : hidden) {
            if (finding.start() >= copied || masked.isEmpty()) {
                masked.append(text, copied, Math.max(copied, finding.start()))
                        .append('[')
                        .append(finding.kind())
                        .append(']');
            }
            copied = Math.min(end, Math.max(copied, finding.end()));
        }
        return masked.append(text, copied, end).toString();
    }

    /** To compare large values by their content would take as long as the scan. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean isChanged(Object masked, Object given) {
        return masked != given;
    }
}
