package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.contracts.json.Json;
import qbash.deploy.Build;
import qbash.testing.mcp.McpServer;

/** The official MCP clients, on one server with all three kinds of source, and the official reference server behind it. */
class OfficialClientsTest {
    private static final Build BUILD = Build.current();
    private static final String CLIENTS = "system-tests/clients/";

    private static NodeServer upstream;
    private static McpServer server;

    @BeforeAll
    static void applyManifest(@TempDir Path folder) throws IOException {
        Installation qbash = SharedInstallation.get();
        upstream = NodeServer.everything("streamableHttp");

        String manifest = Files.readString(Path.of("src/test/resources/accounts.yaml"))
                .replace("UPSTREAM_URL", upstream.url("/mcp"));
        Path file = Files.writeString(folder.resolve("accounts.yaml"), manifest);
        qbash.start(Map.of(), "a-key-for-everything\n", "secret", "set", "EVERYTHING_KEY")
                .finish()
                .succeeded();
        assertThat(qbash.qbash("apply", file.toString()).succeeded().err()).isEmpty();
        server = new McpServer(
                qbash.url() + "/mcp/execution/accounts",
                qbash.qbash("token", "create", "--server", "accounts")
                        .succeeded()
                        .out());
    }

    @AfterAll
    static void stopUpstream() {
        upstream.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"client.ts", "client.py"})
    void listsStoresFindsAndCalls(String client) throws IOException {
        String account = "acct_" + client;
        String markdown = Files.readString(BUILD.checkout().resolve("README.md")) + "\nRenewal for " + account
                + " — naïve 🎉\r\n";
        List<Map<String, ?>> calls = List.of(
                call(
                        "memories_create",
                        Map.of("name", client + ".md", "content", markdown, "metadata", Map.of("by", client))),
                call("memories_get", Map.of("name", client + ".md")),
                call("memories_search", Map.of("query", account)),
                call("upstream_repeat", Map.of("message", "hello")),
                call("upstream_get-tiny-image", Map.of()),
                call("summarize_account", Map.of("account", account)),
                call("summarize_account", Map.of()));

        String interpreter = client.endsWith(".ts")
                ? BUILD.tool("node")
                : BUILD.folder().resolve("python/bin/python").toString();
        Map<String, String> target = Map.of("QBASH_SERVER_URL", server.url(), "QBASH_SERVER_TOKEN", server.token());
        JsonNode seen = json(new Program(List.of(interpreter, CLIENTS + client), target, Json.text(calls))
                .finish()
                .succeeded()
                .out());

        assertThat(seen.get("instructions").asText()).isEqualTo("Look in the notes first.");
        assertThat(seen.get("tools").valueStream().map(tool -> tool.get("name").asText()))
                .containsExactly(
                        "summarize_account",
                        "memories_create",
                        "memories_get",
                        "memories_query",
                        "memories_list_all",
                        "memories_search",
                        "memories_grep",
                        "memories_update",
                        "memories_edit",
                        "memories_append",
                        "memories_archive",
                        "memories_unarchive",
                        "memories_get_propositions",
                        "memories_history",
                        "memories_restore",
                        "upstream_repeat",
                        "upstream_get-tiny-image",
                        "check_task_status",
                        "get_task_logs");
        assertThat(seen.at("/tools/15/description").asText()).isEqualTo("Say it back.");

        List<McpServer.Result> results =
                seen.get("results").valueStream().map(McpServer.Result::new).toList();
        assertThat(results.get(0).value().has("content")).isFalse();
        assertThat(results.get(1).value().get("content").asText()).isEqualTo(markdown);
        assertThat(results.get(2).value().at("/results/0/memory_id"))
                .isEqualTo(results.get(0).value().get("memory_id"));
        assertThat(results.get(2).value().at("/results/0/excerpt").asText()).contains("Renewal for " + account);
        assertThat(results.get(3).text()).isEqualTo("Echo: hello");
        assertThat(results.get(4).raw().findValuesAsText("mimeType")).containsExactly("image/png");
        assertThat(results.get(5).text())
                .isEqualTo("{\"notes\":[\"%s.md\"],\"echo\":\"Echo: %s\"}".formatted(client, account));
        assertThat(results.get(6).error()).contains("'account' is required");
    }

    private static Map<String, ?> call(String name, Map<String, ?> arguments) {
        return Map.of("name", name, "arguments", arguments);
    }
}
