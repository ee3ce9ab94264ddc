package qbash.memory;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.startsWith;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.json.Json;
import qbash.common.operation.Invocation;
import qbash.common.operation.Source;
import qbash.deploy.Part;
import qbash.testing.InternalCalls;
import qbash.testing.LocalServers;

@QuarkusTest
@QuarkusTestResource(MemoryTest.Servers.class)
class MemoryTest {
    public static class Servers extends LocalServers {
        public Servers() {
            super(Part.MEMORY, Set.of(Part.POSTGRES), Map.of());
        }
    }

    private Caller caller = new Caller(UUID.randomUUID(), UUID.randomUUID());
    private UUID folder = UUID.randomUUID();

    @Test
    void aDocumentComesBackAsItWasStored() {
        JsonNode metadata = json("{\"z\": 1.50, \"a\": [null]}");
        JsonNode created =
                call("memories_create", Map.of("name", "Plan", "content", "# Plan\r\n\t🎉 ", "metadata", metadata));

        JsonNode read = call("memories_get", Map.of("name", "Plan"));

        assertThat(read.get("content").asText()).isEqualTo("# Plan\r\n\t🎉 ");
        assertThat(read.get("metadata")).hasToString("{\"z\":1.50,\"a\":[null]}");
        assertThat(((ObjectNode) read).<JsonNode>without("content")).isEqualTo(created);
    }

    @Test
    void ofManyWritersOfOneNameOneWinsAndTheRestLearnItsId() {
        List<ValidatableResponse> replies = IntStream.range(0, 8)
                .mapToObj(writer -> CompletableFuture.supplyAsync(
                        () -> send("memories_create", Map.of("name", "same", "content", "by " + writer)),
                        Thread::startVirtualThread))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        String id =
                call("memories_get", Map.of("name", "same")).get("memory_id").asText();
        assertThat(replies)
                .extracting(reply -> reply.extract().statusCode())
                .containsOnlyOnce(200)
                .containsOnly(200, 409);
        replies.forEach(reply -> reply.body(containsString(id)));
    }

    @Test
    void exactMatchesComeFirstThenRareWordsThenCommonOnes() {
        store("common", "The contract, the contract.");
        store("rare", "Renewals happen in spring.");
        store("exact", "Filler. ".repeat(200) + "The Contract Renewal is due.");
        store("also common", "Another contract, in a longer document than that one.");
        store("unrelated", "Nothing.");

        JsonNode hits =
                call("memories_search", Map.of("query", "contract renewal")).get("results");

        assertThat(hits.findValuesAsText("name")).containsExactly("exact", "rare", "common", "also common");
        assertThat(hits.findValuesAsText("exact")).containsExactly("true", "false", "false", "false");
        assertThat(hits.findValues("score").stream().map(JsonNode::asDouble).toList())
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(hits.at("/0/excerpt").asText()).contains("Contract Renewal");
        assertThat(names("memories_search", Map.of("query", "contract renewal", "exact", true)))
                .containsExactly("exact");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            100%        | It is 100% done         | It is 1000 done
            a_b         | see a_b                 | see axb
            C:\\temp    | in C:\\temp\\x          | in D:
            '; drop--   | quoting '; drop--       | nothing
            cafe        | Le Café                 | Le thé
            ÉCOLE       | une école               | un lycée
            東京        | 私は東京に住んでいます  | 私は大阪に住んでいます
            &&          | a && b                  | a or b
            """)
    void aQueryIsPlainText(String query, String matching, String other) {
        store("yes", matching);
        store("no", other);

        assertThat(names("memories_search", Map.of("query", query))).containsExactly("yes");
    }

    @Test
    void theLastWordOfTheLargestDocumentIsFound() {
        String words = IntStream.range(0, 50_000).mapToObj(n -> "🎉w" + n).collect(Collectors.joining(" "));
        String ending = " the needles";
        store("large", words + " ".repeat((5 << 20) - words.getBytes(UTF_8).length - ending.length()) + ending);

        assertThat(call("memories_search", Map.of("query", "needle haystack"))
                        .at("/results/0/excerpt")
                        .asText())
                .endsWith(ending);
        send("memories_create", Map.of("name", "larger", "content", "x".repeat((5 << 20) + 1)))
                .statusCode(413)
                .body("detail", containsString("5 MiB"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"memories_list_all", "memories_search"})
    void pagesCoverEveryDocumentOnce(String operation) {
        List<String> stored = IntStream.range(0, 205).mapToObj(n -> "note " + n).toList();
        stored.forEach(name -> store(name, "text"));

        Map<String, Object> arguments = new HashMap<>(Map.of("query", "text", "limit", 100));
        List<String> seen = new ArrayList<>();
        JsonNode page;
        do {
            page = call(operation, arguments);
            seen.addAll(page.findValuesAsText("name"));
            arguments.put("cursor", page.path("cursor").asText());
        } while (page.has("cursor"));

        assertThat(seen).containsExactlyInAnyOrderElementsOf(stored);
        arguments.put("cursor", "junk");
        send(operation, arguments).statusCode(422);
    }

    @Test
    void otherFoldersAndOtherOrganizationsSeeNothing() {
        store("private", "text");
        UUID original = folder;

        folder = UUID.randomUUID();
        assertSeesNothing();

        folder = original;
        caller = new Caller(UUID.randomUUID(), caller.personId());
        assertSeesNothing();
    }

    @Test
    void whatIsNotTextIsRefusedByName() {
        send("memories_create", Map.of("name", "binary", "content", "a\0b"))
                .statusCode(422)
                .body("detail", startsWith("content: holds a NUL"));
    }

    @Test
    void onlyTheGatewayMayCall() {
        given().contentType("application/json")
                .body("{}")
                .post("/internal/invocations")
                .then()
                .statusCode(403);
    }

    private void assertSeesNothing() {
        send("memories_get", Map.of("name", "private")).statusCode(404);
        assertThat(names("memories_list_all", Map.of())).isEmpty();
        assertThat(names("memories_search", Map.of("query", "text"))).isEmpty();
    }

    private void store(String name, String content) {
        call("memories_create", Map.of("name", name, "content", content));
    }

    private List<String> names(String operation, Map<String, ?> arguments) {
        return call(operation, arguments).findValuesAsText("name");
    }

    private JsonNode call(String operation, Map<String, ?> arguments) {
        return json(InternalCalls.read(send(operation, arguments), JsonNode.class)
                .at("/content/0/text")
                .asText());
    }

    private ValidatableResponse send(String operation, Map<String, ?> arguments) {
        Source source = new Source(Source.Kind.FOLDER, folder, "Folder");
        return InternalCalls.post(
                Service.GATEWAY,
                "/internal/invocations",
                new Invocation(caller, null, source, operation, false, Json.tree(arguments)));
    }
}
