package qbash.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import qbash.contracts.memory.Language;

@QuarkusTest
@QuarkusTestResource(MemoryServers.class)
class KeywordSearchTest {
    private final TestFolder folder = new TestFolder();

    @Test
    void exactMatchesComeFirstThenRareWordsThenCommonOnes() {
        folder.store("common", "The contract, the contract.");
        folder.store("rare", "Renewals happen in spring.");
        folder.store("exact", "Filler. ".repeat(400) + "The Contract Renewal is due.");
        folder.store("also common", "Another contract, in a longer document than that one.");
        folder.store("unrelated", "Nothing.");

        JsonNode hits =
                folder.call("search", Map.of("query", "contract renewal")).get("results");

        assertThat(hits.findValuesAsText("name")).containsExactly("exact", "rare", "common", "also common");
        assertThat(hits.findValuesAsText("exact")).containsExactly("true", "false", "false", "false");
        assertThat(hits.findValues("score").stream().map(JsonNode::asDouble).toList())
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(hits.at("/0/excerpt").asText()).contains("Contract Renewal");
        assertThat(folder.names("search", Map.of("query", "contract renewal", "exact", true)))
                .containsExactly("exact");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            100%           | It is 100% done          | It is 1000 done
            a_b            | see a_b                  | see axb
            C:\\temp       | in C:\\temp\\x           | in D:
            '; drop--      | quoting '; drop--        | nothing
            &&             | a && b                   | a or b
            user name      | call getUserName()       | call getPassword()
            retry_limit    | the retry limit is three | the rate is three
            main.rs        | src/bin/main.rs:12       | src/lib
            4711           | ERR-4711                 | ERR-4712
            uthenticat     | reauthentication         | authorization
            the who        | a song by The Who        | a song
            cafe           | Le Café                  | Le thé
            cafe\u0301     | Le Café                  | Le thé
            ÉCOLE          | une école                | un lycée
            STRASSE        | die Hauptstraße          | der Weg
            ёлка           | Новогодняя Елка          | Берёза
            東京           | 私は東京に住んでいます   | 私は大阪に住んでいます
            ภาษา           | ฉันพูดภาษาไทย            | ฉันกินข้าว
            서울           | 서울에서 살아요          | 부산에서 살아요
            كتاب           | قرأت الكتاب              | قرأت المجلة
            🎉             | done 🎉                  | done
            """)
    void aQueryIsPlainTextInAnyLanguage(String query, String matching, String other) {
        folder.store("yes", matching);
        folder.store("no", other);

        assertThat(folder.names("search", Map.of("query", query))).containsExactly("yes");
    }

    /** The search takes short cuts to its exact matches, and keeps its index up edit by edit. */
    @Test
    void afterAnyEditsItFindsWhatReadingEveryDocumentWould() {
        Random random = new Random(11);
        List<String> words = List.of("flow", "Flows", "wing", "the", "air", "airFlow", "x1", "heat");
        Supplier<String> text = () -> random.ints(1 + random.nextInt(12), 0, words.size())
                .mapToObj(index -> words.get(index) + (random.nextInt(6) == 0 ? "\n" : " "))
                .collect(Collectors.joining());
        Map<String, String> contents = new TreeMap<>();
        List<String> ids = new ArrayList<>();
        for (int number = 0; number < 300; number++) {
            contents.put("#" + number, text.get());
            ids.add(folder.store("#" + number, contents.get("#" + number)));
        }
        random.ints(0, 300).distinct().limit(90).forEach(number -> {
            String operation = List.of("update", "archive", "delete").get(number % 3);
            String content = text.get();
            folder.call(operation, Map.of("memory_id", ids.get(number), "content", content));
            contents.compute("#" + number, (_, _) -> operation.equals("update") ? content : null);
        });

        for (int round = 0; round < 60; round++) {
            String source = text.get().replace('\n', ' ').toLowerCase(Locale.ROOT);
            String query = source.substring(random.nextInt(2), Math.min(source.length(), 3 + random.nextInt(22)))
                    .strip();
            List<String> containing = contents.keySet().stream()
                    .filter(name -> contents.get(name)
                            .replace('\n', ' ')
                            .toLowerCase(Locale.ROOT)
                            .contains(query))
                    .toList();
            List<String> many = folder.names("search", Map.of("query", query, "exact", true, "limit", 300));
            assertThat(many).as(query).containsExactlyInAnyOrderElementsOf(containing);
            assertThat(folder.names("search", Map.of("query", query, "exact", true, "limit", 2)))
                    .as(query)
                    .isEqualTo(many.stream().limit(2).toList());
        }
        assertThat(folder.names("search", Map.of("query", "heated", "limit", 300)))
                .containsExactlyInAnyOrderElementsOf(contents.keySet().stream()
                        .filter(name -> contents.get(name).contains("heat"))
                        .toList());
    }

    @Test
    void aHitShowsTheSectionThatMatched() {
        folder.store(
                "Policy",
                "# Policy\n\n## Shipping\nOrders leave in a day.\n\n## Refunds\nOrders are refunded in five days.");

        JsonNode hit =
                folder.call("search", Map.of("query", "refunding an order")).at("/results/0");

        assertThat(hit.get("heading").asText()).isEqualTo("Policy > Refunds");
        assertThat(hit.get("excerpt").asText()).isEqualTo("## Refunds\nOrders are refunded in five days.");
    }

    @Test
    void theLastWordOfTheLargestDocumentIsFound() {
        String words = IntStream.range(0, 50_000).mapToObj(n -> "🎉w" + n).collect(Collectors.joining(" "));
        String ending = " the needles";
        folder.store("large", words + " ".repeat((5 << 20) - words.getBytes(UTF_8).length - ending.length()) + ending);

        assertThat(folder.call("search", Map.of("query", "needle haystack"))
                        .at("/results/0/excerpt")
                        .asText())
                .endsWith("the needles");
    }

    @Test
    void aBlankQueryIsRefused() {
        folder.send("search", Map.of("query", " \n")).statusCode(422);
    }

    @Test
    void aChangeOfLanguageStemsWhatIsThereAnew() {
        folder.store("a", "Die alten Bücher.");
        assertThat(folder.names("search", Map.of("query", "Buches"))).isEmpty();

        folder.tell(1, false, false, Language.GERMAN);

        eventually(() ->
                assertThat(folder.names("search", Map.of("query", "Buches"))).containsExactly("a"));
    }

    @Test
    void aHitSaysWhereItsPassageCanBeRead() {
        String id = folder.store("a", "😀 Filler.\n\n".repeat(3_000) + "# Terms\n\nRenewals happen in spring.");

        JsonNode hit = folder.call("search", Map.of("query", "renewals")).at("/results/0");

        assertThat(folder.call("get", Map.of("memory_id", id, "offset", hit.get("offset")))
                        .get("content")
                        .asText())
                .isEqualTo("# Terms\n\nRenewals happen in spring.");
    }
}
