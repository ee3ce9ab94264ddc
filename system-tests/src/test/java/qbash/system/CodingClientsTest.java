package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.deploy.Build;
import qbash.testing.LocalServers;
import qbash.testing.signin.Visitor;

/** The real clients, set up with the console's own text, against an installation that has no internet. */
@Tag("isolated")
class CodingClientsTest {

    private static final String DOCUMENT = IntStream.range(0, 22_000)
            .mapToObj("Rule %05d: say \"héllo\" to each customer, twice.\n"::formatted)
            .collect(Collectors.joining());

    private static OfflineSources sources;
    private static Installation qbash;

    @BeforeAll
    static void start() throws IOException {
        sources = new OfflineSources();
        qbash = new Installation(
                LocalServers.newHome(),
                Map.of(
                        "QBASH_PACKAGES_INDEX", sources.site.url("/simple"),
                        "QBASH_EMBEDDINGS_FOLDER", sources.modelFolder.toString(),
                        "QBASH_OAUTH_ADVERTISE_DOCUMENTS", "false"));
        qbash.up();
        qbash.admin().apply("""
                {"folders": [{"name": "Docs"}], "tasks": [%s],
                 "servers": [{"name": "Team", "slug": "team", "access": "organization", "sources": [{"task": "Greet"}, {"folder": "Docs"}]}]}
                """.formatted(OfflineSources.TASK));
        qbash.admin()
                .call("memories_create", "folder", "Docs", "name", "Handbook", "content", DOCUMENT)
                .value();
    }

    @AfterAll
    static void stop() {
        qbash.remove();
        sources.close();
    }

    @Test
    void searchByMeaningTakesItsModelFromTheFolder() {
        OfflineSources.searchByMeaningWorks(qbash.admin());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Claude Code", "Codex", "Gemini CLI", "OpenCode"})
    void withAToken(String client) {
        runsTheTaskAndReadsTheDocument(
                client,
                Map.of(
                        "QBASH_SERVER_TOKEN",
                        qbash.qbash("token", "create", "--server", "team")
                                .succeeded()
                                .out()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Claude Code", "Codex", "Gemini CLI", "OpenCode"})
    void fromABareAddress(String client) {
        runsTheTaskAndReadsTheDocument(
                client, Map.of("QBASH_EMAIL", qbash.admin().invite().email, "QBASH_PASSWORD", Visitor.PASSWORD));
    }

    private static void runsTheTaskAndReadsTheDocument(String client, Map<String, String> credential) {
        Map<String, String> environment = new HashMap<>(credential);
        environment.put("QBASH_SERVER_URL", qbash.url() + "/mcp/execution/team");

        JsonNode seen = json(new Program(
                        List.of(Build.current().tool("node"), "system-tests/coding-clients/drive.ts", client),
                        environment,
                        "")
                .finish()
                .succeeded()
                .out()
                .lines()
                .toList()
                .getLast());

        assertThat(seen.get("greeting").asText()).isEqualTo("Hello, team");
        assertThat(seen.get("document").asText().equals(DOCUMENT))
                .as("the model got the whole document")
                .isTrue();
    }
}
