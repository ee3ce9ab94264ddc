package qbash.registry.tools.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageCheckTest {
    private final String example = Files.readString(Path.of("../examples/expenses/expenses.html"));

    PageCheckTest() throws IOException {}

    private static List<String> faultsOf(String html) {
        return PageCheck.faultsOf(html, List.of("check_expense"), List.of("expenses"));
    }

    @Test
    void aSoundPageHasNoFault() {
        assertThat(faultsOf(example)).isEmpty();
        assertThat(faultsOf("""
                <img src="data:,"><script type="application/json">{not: js}</script>
                <script type="module">
                class A { static b = 1; #c = 2; d() { return this.#c; } }
                let e = a?.b ?? 1_000n; e ||= /(?<f>g)/v; for await (const h of i) { try {} catch {} } records.fetch();
                </script>""")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            <script src="https://cdn.example/a.js"></script>  | cannot load 'https://cdn.example/a.js'
            <link rel="stylesheet" href="a.css">              | cannot load 'a.css'
            <script>function a( { return 1 }</script>         | Line 1 of a script cannot be read
            <script type=module>import a from "b"</script>    | cannot load 'b'
            <script>fetch("/api/v1/me")</script>              | has no fetch
            <script>window.localStorage.clear()</script>      | has no localStorage
            <script>qbash.call('check', {})</script>          | calls 'check', which is none of its tools
            <script>qbash.records("costs").query()</script>   | the collection 'costs'
            """)
    void aFaultIsNamed(String html, String fault) {
        assertThat(faultsOf(html)).singleElement().asString().contains(fault);
    }

    @Test
    void aDamagedPageIsReadWithoutAnException() {
        Random random = new Random(7);
        int faulty = 0;
        for (int round = 0; round < 500; round++) {
            int from = random.nextInt(example.length());
            faulty += faultsOf(example.substring(0, from) + example.substring(random.nextInt(from, example.length())))
                    .size();
        }
        assertThat(faulty).isGreaterThan(100);
        assertThat(faultsOf("<script>" + "[".repeat(200_000))).hasSize(1);
    }
}
