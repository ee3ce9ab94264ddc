package qbash.cli.manifest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import qbash.cli.CommandException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.yaml.YamlDocument;

/** A manifest from disk, as the API takes it, and the way back from the API's JSON Pointers to the file's lines. */
public final class ManifestFile {
    private final Path file;
    private final YamlDocument document;

    private ManifestFile(Path file, YamlDocument document) {
        this.file = file;
        this.document = document;
    }

    public static ManifestFile read(Path file) {
        return read(file, new Values());
    }

    static YamlDocument parse(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            // An input's default is data, in which a null means something.
            return new YamlDocument(file.toString(), in, pointer -> pointer.contains("/default/"));
        } catch (IOException e) {
            throw CommandException.unreadable(file, e);
        }
    }

    static ManifestFile read(Path file, Values values) {
        ManifestFile manifest = new ManifestFile(file, parse(file));
        values.fill(manifest.content(), violation -> new CommandException(manifest.explain(violation)));
        JsonNode tasks = manifest.content().path("tasks");
        for (int index = 0; index < tasks.size(); index++) {
            if (tasks.path(index) instanceof ObjectNode task
                    && task.path("module_files").isArray()) {
                manifest.inlineModules(task, "/tasks/%d/module_files".formatted(index));
            }
        }
        manifest.inlineAll("tasks", "script");
        manifest.inlineAll("tasks", "tests");
        manifest.inlineAll("designs", "css");
        manifest.inlineAll("apps", "html");
        return manifest;
    }

    private void inlineAll(String section, String key) {
        JsonNode items = content().path(section);
        for (int index = 0; index < items.size(); index++) {
            if (items.path(index) instanceof ObjectNode item
                    && item.path(key + "_file").isTextual()) {
                inline(item, key, "/%s/%d/%s_file".formatted(section, index, key));
            }
        }
    }

    public JsonNode content() {
        return document.content();
    }

    /** Each as {@code file:line: key: what is wrong}, in the order of the file. */
    List<String> explain(List<Violation> violations) {
        return violations.stream()
                .sorted(Comparator.comparingInt(violation -> document.lineOf(violation.pointer())))
                .map(this::explain)
                .toList();
    }

    String explain(Violation violation) {
        String key = violation
                .pointer()
                .replaceAll("/(\\d+)(?=/|$)", "[$1]")
                .replaceFirst("^/", "")
                .replace('/', '.');
        return "%s:%d: %s%s"
                .formatted(
                        file,
                        document.lineOf(violation.pointer()),
                        key.isEmpty() ? "" : key + ": ",
                        violation.detail());
    }

    private void inline(ObjectNode item, String key, String pointer) {
        if (item.has(key)) {
            throw new CommandException(
                    explain(new Violation(pointer, "give '%1$s' or '%1$s_file', not both".formatted(key))));
        }
        item.put(key, readText(file.resolveSibling(item.remove(key + "_file").textValue()), pointer));
    }

    /** A file keeps the path that it has from the script, or else from the manifest, so that its import stays as it is. */
    private void inlineModules(ObjectNode task, String pointer) {
        Path script = file.resolveSibling(task.path("script_file").asText("script"))
                .toAbsolutePath()
                .normalize();
        JsonNode listed = task.remove("module_files");
        ObjectNode modules = task.path("modules") instanceof ObjectNode given ? given : task.putObject("modules");
        for (int index = 0; index < listed.size(); index++) {
            String at = pointer + "/" + index;
            for (Path module : filesAt(
                    file.resolveSibling(listed.get(index).asText())
                            .toAbsolutePath()
                            .normalize(),
                    at)) {
                Path beside = module.startsWith(script.getParent())
                        ? script
                        : file.toAbsolutePath().normalize();
                String name = requireNonNull(beside.getParent())
                        .relativize(module)
                        .toString()
                        .replaceFirst("^(\\.\\./)+", "");
                if (!module.equals(script) && modules.replace(name, Json.tree(readText(module, at))) != null) {
                    throw new CommandException(explain(new Violation(at, "the task has two modules named " + name)));
                }
            }
        }
    }

    /** A folder stands for the Python files in it, but for those of hidden folders such as .venv. */
    private List<Path> filesAt(Path place, String pointer) {
        if (!Files.isDirectory(place)) {
            return List.of(place);
        }
        try (Stream<Path> inside = Files.walk(place)) {
            return inside.filter(
                            path -> path.toString().endsWith(".py") && !("/" + place.relativize(path)).contains("/."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw unreadable(place, e, pointer);
        }
    }

    private String readText(Path path, String pointer) {
        try {
            return Files.readString(path);
        } catch (IOException e) {
            throw unreadable(path, e, pointer);
        }
    }

    private CommandException unreadable(Path path, IOException failure, String pointer) {
        return new CommandException(
                explain(new Violation(pointer, path + " " + CommandException.whyUnreadable(failure))));
    }

    /** Replaces each file that an account names as its description with what {@code source} makes of it. */
    void attachDescriptions(Function<Path, ObjectNode> source) {
        JsonNode accounts = content().path("accounts");
        for (int index = 0; index < accounts.size(); index++) {
            if (accounts.path(index).path("openapi") instanceof ObjectNode openapi
                    && openapi.path("file").isTextual()
                    && !openapi.has("file_id")) {
                try {
                    openapi.setAll(source.apply(
                            file.resolveSibling(openapi.remove("file").textValue())));
                } catch (CommandException unreadable) {
                    throw new CommandException(explain(new Violation(
                            "/accounts/%d/openapi/file".formatted(index), String.valueOf(unreadable.getMessage()))));
                }
            }
        }
    }
}
