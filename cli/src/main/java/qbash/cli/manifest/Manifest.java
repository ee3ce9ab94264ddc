package qbash.cli.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.cli.CommandException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;

/** One manifest, from a file or from all the YAML files below a directory. Their lists are joined. */
final class Manifest {
    private static final Pattern MANIFEST_NAME = Pattern.compile("(?i).*\\.ya?ml");

    /** Hidden files and folders, and values: {@code values/staging.yaml}, {@code values-staging.yaml}, {@code staging.values.yaml}. */
    private static final Pattern OTHER_PATH =
            Pattern.compile("(.*/)?(\\.|node_modules/|values[/.-]|[^/]*\\.values\\.).*");

    /** Where a key or a list's item of the whole is, in its own file. */
    private record Origin(ManifestFile file, String pointer) {}

    private final List<ManifestFile> files;
    private final Map<String, Origin> origins = new HashMap<>();
    private final ObjectNode content = Json.object();

    private Manifest(List<ManifestFile> files) {
        this.files = files;
        files.forEach(this::join);
    }

    static Manifest read(Path place, List<Path> valueFiles, Map<String, String> given) {
        Values values = Values.of(valueFiles, given);
        if (!Files.isDirectory(place)) {
            return new Manifest(List.of(ManifestFile.read(place, values)));
        }
        List<ManifestFile> files = filesBelow(place, valueFiles).stream()
                .map(file -> ManifestFile.read(file, values))
                .toList();
        if (files.isEmpty()) {
            throw new CommandException(place + " has no manifest: no file in it ends in .yaml or .yml.");
        }
        return new Manifest(files);
    }

    private static List<Path> filesBelow(Path directory, List<Path> valueFiles) {
        Set<Path> values = valueFiles.stream()
                .map(file -> file.toAbsolutePath().normalize())
                .collect(Collectors.toSet());
        try (Stream<Path> inside = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            return inside.filter(path -> MANIFEST_NAME.matcher(path.toString()).matches() && Files.isRegularFile(path))
                    .filter(path -> !OTHER_PATH
                            .matcher(directory.relativize(path).toString())
                            .matches())
                    .filter(path -> !values.contains(path.toAbsolutePath().normalize()) && !describesAnApi(path))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw CommandException.unreadable(directory, e);
        }
    }

    /** By its text, since an OpenAPI description may be larger than any manifest that could be parsed. */
    private static boolean describesAnApi(Path file) {
        try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
            return lines.anyMatch(
                    Pattern.compile("^[^\\w\\s#]*(openapi|swagger)['\"]?:").asPredicate());
        } catch (IOException e) {
            throw CommandException.unreadable(file, e);
        }
    }

    private void join(ManifestFile file) {
        if (!file.content().isObject()) {
            throw new CommandException(
                    file.explain(new Violation("", "a manifest has keys such as 'tasks' and 'servers' at its top")));
        }
        file.content().forEachEntry((key, value) -> {
            String pointer = JsonPointer.empty().appendProperty(key).toString();
            origins.putIfAbsent(pointer, new Origin(file, pointer));
            if (value.isArray() && (!content.has(key) || content.get(key).isArray())) {
                ArrayNode joined = content.withArrayProperty(key);
                for (int index = 0; index < value.size(); index++) {
                    origins.put(pointer + "/" + joined.size(), new Origin(file, pointer + "/" + index));
                    joined.add(value.get(index));
                }
            } else if (!requireNonNullElse(content.putIfAbsent(key, value), value)
                    .equals(value)) {
                throw new CommandException(file.explain(
                        new Violation(pointer, "another file of the directory gives this too, and differently")));
            }
        });
    }

    JsonNode content() {
        return content;
    }

    void attachDescriptions(Function<Path, ObjectNode> source) {
        files.forEach(file -> file.attachDescriptions(source));
    }

    /** Each as {@code file:line: key: what is wrong}, in the order of the files. */
    List<String> explain(List<Violation> violations) {
        Map<ManifestFile, List<Violation>> byFile = new HashMap<>();
        for (Violation violation : violations) {
            JsonPointer known = JsonPointer.compile(violation.pointer());
            while (!known.matches() && !origins.containsKey(known.toString())) {
                known = known.head();
            }
            Origin origin = origins.getOrDefault(known.toString(), new Origin(files.getFirst(), ""));
            byFile.computeIfAbsent(origin.file(), _ -> new ArrayList<>())
                    .add(new Violation(
                            origin.pointer()
                                    + violation
                                            .pointer()
                                            .substring(known.toString().length()),
                            violation.detail()));
        }
        return files.stream()
                .flatMap(file -> file.explain(byFile.getOrDefault(file, List.of())).stream())
                .toList();
    }
}
