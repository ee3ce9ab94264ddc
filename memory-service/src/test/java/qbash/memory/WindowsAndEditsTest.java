package qbash.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import qbash.contracts.json.Json;

@QuarkusTest
@QuarkusTestResource(MemoryServers.class)
class WindowsAndEditsTest {
    private final TestFolder folder = new TestFolder();

    @Test
    void aModelReadsAnyDocumentToItsEndInWindowsThatFit() {
        Random random = new Random(23);
        List<String> pieces = List.of("word ", "\"", "\n", "\r\n", "🎉", "語", "\\");
        String content = Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
                .limit(3_000)
                .collect(Collectors.joining());
        String id = folder.store("Mixed", content);

        StringBuilder read = new StringBuilder();
        for (JsonNode part = json("{\"next_offset\": 0}"); part.has("next_offset"); ) {
            part = folder.call("get", Map.of("memory_id", id, "offset", part.get("next_offset"), "window", 1_000));
            assertThat(Json.bytes(part.get("content")).length).isLessThan(1_200);
            read.append(part.get("content").asText());
        }

        assertThat(read).hasToString(content);
        assertThat(folder.get(id).has("next_offset")).isFalse();
    }

    @Test
    void anEditReplacesOnePlaceOrNothing() {
        String id = folder.store("Prices", "Tea: 3\r\nCake: 3\r\nBaaa\r\n");

        edit(id, "4", "5", false).statusCode(422).body(containsString("does not have"));
        edit(id, ": 3", ": 4", false).statusCode(422).body(containsString("2 places"));
        edit(id, "aa", "b", false).statusCode(422).body(containsString("2 places"));
        edit(id, "3\nCake", "$1\nPie", false).statusCode(200);
        edit(id, "a", "", true).statusCode(200);

        assertThat(folder.get(id).get("content").asText()).isEqualTo("Te: $1\r\nPie: 3\r\nB\r\n");
        assertThat(folder.get(id).get("version").asInt()).isEqualTo(3);
    }

    @Test
    void grepGivesEachLineOnceWithAnOffsetThatReadsIt() {
        folder.store("A: first", "🎉\r\nport 80\r\n".repeat(130));
        folder.store("B", "x".repeat(40_000) + " port 443");
        folder.call("archive", Map.of("memory_id", folder.store("C", "port 22")));

        JsonNode first = folder.call("grep", Map.of("pattern", "(?i)PORT \\d+$"));
        JsonNode rest = folder.call("grep", Map.of("pattern", "(?i)PORT \\d+$", "cursor", first.get("cursor")));

        assertThat(first.get("results")).hasSize(100);
        assertThat(rest.get("results"))
                .hasSize(31)
                .allSatisfy(line -> assertThat(folder.call(
                                        "get",
                                        Map.of(
                                                "name",
                                                line.get("name"),
                                                "offset",
                                                line.get("offset"),
                                                "max_chars",
                                                line.get("text").asText().length()))
                                .get("content"))
                        .isEqualTo(line.get("text")));
        assertThat(rest.at("/results/0/line").asInt()).isEqualTo(202);
        assertThat(rest.at("/results/30/text").asText()).endsWith("x port 443");
        assertThat(rest.has("cursor")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"(a)\\1|RE2", "((a{999}){999}){999}|repeats too much"})
    void aPatternThatIsNotLinearIsRefused(String pattern, String reason) {
        folder.send("grep", Map.of("pattern", pattern)).statusCode(422).body(containsString(reason));
    }

    private ValidatableResponse edit(String id, String oldText, String newText, boolean all) {
        return folder.send(
                "edit", Map.of("memory_id", id, "old_text", oldText, "new_text", newText, "replace_all", all));
    }
}
