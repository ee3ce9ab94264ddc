package qbash.contracts.guardrail;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;

class ValueScannerTest {
    private static final Map<String, String> MASKS = Map.ofEntries(
            Map.entry("first.last+tag@mail.example.org", "[email]"),
            Map.entry("4111111111111111", "[card]"),
            Map.entry("5555-5555-5555-4444", "[card]"),
            Map.entry("3782 822463 10005", "[card]"),
            Map.entry("DE89 3704 0044 0532 0130 00", "[iban]"),
            Map.entry("+44 20 7946 0958", "[phone]"),
            Map.entry("(202) 555-0143", "[phone]"),
            Map.entry("221B Baker Street", "[street_address]"),
            Map.entry("AKIA" + "IOSFODNN7EXAMPLE", "[secret]"),
            Map.entry("ghp_" + "a1B2".repeat(9), "[secret]"),
            Map.entry("Top  Secret", "[masked]"),
            Map.entry("EMP-1234", "[masked]"));
    private static final List<String> FILLERS =
            List.of("see", "\"quoted\"", "back\\slash", "naïve", "😀", "a\nb", "2030-01-31", "1.2.3");
    private static final Check[] CHECKS = new JsonText("""
        [{"detect": "pii", "action": "mask"}, {"detect": "secrets", "action": "mask"},
         {"detect": "words", "words": ["top secret"], "action": "mask"}, {"detect": "pattern", "pattern": "EMP-\\\\d+", "action": "mask"}]
        """).read(Check[].class);

    private final List<CompiledCheck> checks = CompiledCheck.of(
            List.of(new GuardrailSpec(UUID.randomUUID(), "G", UUID.randomUUID(), false, List.of(CHECKS), false)));

    private ValueScanner scanner() {
        return ValueScanner.of(checks);
    }

    @Test
    void eachValueIsMaskedAtAnyDepthAndJsonStaysJson() {
        Random random = new Random(1);
        List<String> values = MASKS.keySet().stream().sorted().toList();
        for (int round = 0; round < 2_000; round++) {
            String value = values.get(random.nextInt(values.size()));
            String form = FILLERS.get(random.nextInt(FILLERS.size())) + " and %s, then "
                    + FILLERS.get(random.nextInt(FILLERS.size()));
            Object given = form.formatted(value);
            Object expected = form.formatted(MASKS.get(value));
            for (int depth = random.nextInt(4); depth > 0; depth--) {
                UnaryOperator<Object> wrap = List.<UnaryOperator<Object>>of(
                                List::of, inner -> Map.of("k", inner), inner -> Json.text(List.of(inner)))
                        .get(random.nextInt(3));
                given = wrap.apply(given);
                expected = wrap.apply(expected);
            }

            assertThat(scanner().json(Json.tree(given))).isEqualTo(Json.tree(expected));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "4111111111111112",
                "order 1234567890123",
                "2030-01-31T12:00:00Z",
                "192.168.100.200",
                "3.141592653589793",
                "logo@2x.png",
                "5f0c1c9e-4111-4111-8111-411111111111",
                "password: $secret.KEY",
                "desktop secretary"
            })
    void whatOnlyLooksAlikeIsLeft(String text) {
        assertThat(scanner().text(text)).isSameAs(text);
    }

    @Test
    void numbersKeysAndNamedFieldsAreMaskedToo() {
        assertThat(
                        scanner()
                                .text(
                                        "{\"card\": 4111111111111111, \"a@example.com\": 1, \"b@example.com\": 2, \"api_key\": \"abc123def456\"}"))
                .isEqualTo("{\"card\":\"[card]\",\"[email]\":1,\"[email] 3\":2,\"api_key\":\"[secret]\"}");
    }

    @Test
    void aFormsEscapesHideNothing() {
        assertThat(scanner().text("to=me%40example.com&q=Card%3A4111%201111%201111%201111&off=50%25"))
                .isEqualTo("to=[email]&q=Card%3A[card]&off=50%25");
    }

    /** Ids are in every result, and a masked one would break the next call. */
    @Test
    void noIdIsTakenForPersonalData() {
        Random random = new Random(3);
        for (int round = 0; round < 200_000; round++) {
            String id = new UUID(random.nextLong(), random.nextLong()).toString();

            assertThat(scanner().text(id)).isEqualTo(id);
        }
    }

    @Test
    void noWindowShowsAPartOfAValue() {
        String text = "Pay with 4111 1111 1111 1111 today.";
        for (int cut = 0; cut <= text.length(); cut++) {
            assertThat(scanner().part(text, 0, cut) + scanner().part(text, cut, text.length()))
                    .doesNotContain("1")
                    .contains("[card]");
        }
    }

    @Test
    void noTextMakesAFinderFail() {
        Random random = new Random(2);
        String alphabet = "0123456789 +-.@()/:=\"'{}[]\\\nDEAKIaez_é\ud83d";
        for (int round = 0; round < 20_000; round++) {
            String text = random.ints(random.nextInt(40), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining());
            ValueScanner scanner = scanner();
            String masked = scanner.text(text);

            assertThat(masked.equals(text)).as(text).isEqualTo(scanner.fired().isEmpty());
        }
    }
}
