package qbash.cli.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import qbash.cli.CommandException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;

class ManifestTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"').getBytes(UTF_8), JsonNode.class);
    }

    @Test
    void aDirectorysListsAreJoinedAndEachFaultNamesItsOwnFile() throws IOException {
        file("a.yaml", "name: Team\nfolders: [{name: A}]");
        Path second = file("more/b.yml", "name: Team\nfolders:\n  - name: B\n  - name: C");
        file("values/production.yaml", "REGION: eu");
        file(".github/workflows/ci.yml", "jobs: {}");
        file("orders.yaml", "\uFEFFopenapi: 3.1.0\nservers: []");

        Manifest manifest = Manifest.read(folder, List.of(), Map.of());

        assertThat(manifest.content())
                .isEqualTo(json("{'name': 'Team', 'folders': [{'name': 'A'}, {'name': 'B'}, {'name': 'C'}]}"));
        assertThat(manifest.explain(List.of(new Violation("/folders/2/name", "is taken"))))
                .containsExactly(second + ":4: folders[1].name: is taken");
    }

    @Test
    void twoFilesCannotDisagree() throws IOException {
        file("a.yaml", "name: One");
        file("b.yaml", "name: Two");

        assertThatThrownBy(() -> Manifest.read(folder, List.of(), Map.of()))
                .hasMessageContaining("b.yaml:1: name: another file");
    }

    @Test
    void valuesKeepTheirTypesAndStayOutOfCode() throws IOException {
        Path manifest = file("m.yaml", """
                tasks:
                  - {name: "$value.NAME at $$value.NAME", retries: $value.RETRIES, uses: {hosts: $value.HOSTS}, script: "'$value.NAME'"}
                """);
        Path values = file("v.yaml", "{NAME: first, RETRIES: 1, HOSTS: [a.example]}");

        assertThat(Manifest.read(manifest, List.of(values), Map.of("NAME", "$1\\", "RETRIES", "3"))
                        .content()
                        .toString())
                .isEqualTo("""
                {"tasks":[{"name":"$1\\\\ at $value.NAME","retries":3,"uses":{"hosts":["a.example"]},"script":"'$value.NAME'"}]}""");
        assertThatThrownBy(() -> Manifest.read(manifest, List.of(), Map.of()))
                .hasMessageContaining("m.yaml:2: tasks[0].name: there is no value named NAME");
    }

    @Test
    void anyExportedTextIsAppliedAsItWas() {
        List<String> parts = List.of("$", "$value.", "A", ".", " ", "value");
        Random random = new Random(7);
        for (int round = 0; round < 2_000; round++) {
            ObjectNode original = Json.object()
                    .put(
                            "description",
                            random.ints(6, 0, parts.size()).mapToObj(parts::get).collect(Collectors.joining()));
            ObjectNode exported = original.deepCopy();

            Values.escape(exported);
            new Values().fill(exported, violation -> new CommandException(violation.toString()));

            assertThat(exported).isEqualTo(original);
        }
    }
}
