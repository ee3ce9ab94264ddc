package qbash.system.deployment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import qbash.deploy.Build;
import qbash.deploy.Disk;

/** The documents of a YAML text. */
public record Manifests(List<JsonNode> all) {
    public static Manifests parse(String yaml) {
        try (MappingIterator<JsonNode> documents =
                new YAMLMapper().readerFor(JsonNode.class).readValues(yaml)) {
            return new Manifests(documents.readAll());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Manifests inFile(String path) {
        return parse(Disk.read(Build.current().checkout().resolve(path)).orElseThrow());
    }

    public List<JsonNode> ofKind(String... kinds) {
        return all.stream()
                .filter(document ->
                        List.of(kinds).contains(document.path("kind").asText()))
                .toList();
    }

    public JsonNode named(String kind, String name) {
        return ofKind(kind).stream()
                .filter(document -> document.at("/metadata/name").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
