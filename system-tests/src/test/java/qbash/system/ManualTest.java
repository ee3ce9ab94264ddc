package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import qbash.contracts.operation.ToolResults;
import qbash.deploy.Build;
import qbash.system.source.StaticSite;
import qbash.testing.MockUpstream;
import qbash.testing.mcp.McpServer;

/** Runs the commands and manifests of the README, the tutorial and the guides, and checks what each page promises. */
class ManualTest {
    private static final String TRACKER_URL = "https://tracker.example.com/mcp";
    private static final String CREDENTIAL = "Bearer " + ManualPage.SECRET;

    private final Workspace reader = Workspace.create();
    private ManualPage manual;

    @BeforeEach
    void open(@TempDir Path directory) {
        manual = new ManualPage(reader, directory);
    }

    @Test
    void everyGuideHasATestHere() throws IOException {
        try (Stream<Path> guides = Files.list(Build.current().checkout().resolve("docs/guides"))) {
            assertThat(guides.map(guide -> guide.getFileName().toString()))
                    .containsExactlyInAnyOrder(
                            "scripts.md",
                            "mcp-json.md",
                            "share-a-connector.md",
                            "sync-a-wiki.md",
                            "agent.md",
                            "production.md");
        }
    }

    @Test
    void theReadmeMakesAServer() throws IOException {
        manual.follow("README.md", Map.of());

        assertThat(reader.connect("team").toolNames()).contains("count_runbooks", "memories_search");
    }

    @Test
    void theTutorialEndsWithATaskThatAnAssistantCanCall() throws IOException {
        manual.follow("docs/tutorial.md", Map.of());

        McpServer assistant = reader.connect("handovers");
        McpServer.Result saved = assistant.call("save_handover", Map.of("service", "search", "note", "Stale tonight."));
        assertThat(saved.text()).isEqualTo("Saved a note about search.");
        assertThat(assistant.toolNames()).contains("memories_search").doesNotContain("memories_create");
        assertThat(reader.get("/folders/Handovers/documents").path("results")).hasSize(2);
    }

    @Test
    void aScriptSendsItsKeyAndWritesOnlyOutsideThePreview() throws IOException, GeneralSecurityException {
        try (EchoingApi shop = new EchoingApi()) {
            shop.serve("/v1/invoices", http -> {
                byte[] invoices = "[{\"id\": 7}, {\"id\": 8}]".getBytes(UTF_8);
                http.sendResponseHeaders(200, invoices.length);
                http.getResponseBody().write(invoices);
            });

            manual.follow("docs/guides/scripts.md", Map.of("shop.example.com", shop.host()));

            assertThat(shop.requests)
                    .allMatch(request -> CREDENTIAL.equals(request.headers().get("authorization")))
                    .map(EchoingApi.Request::path)
                    .containsExactly("/v1/invoices", "/v1/invoices", "/v1/reminders/7", "/v1/reminders/8");
            assertThat(reader.connect("invoice-tools").toolNames()).contains("send_reminders");
        }
    }

    @Test
    void aClientsConfigBecomesOneServer() throws IOException {
        try (MockUpstream tracker = tracker();
                MockUpstream docs = new MockUpstream()) {
            docs.tool("lookup", true, call -> call.result(ToolResults.text("A page")));

            manual.follow(
                    "docs/guides/mcp-json.md",
                    Map.of(TRACKER_URL, tracker.url(), "https://docs.example.com/mcp", docs.url()));

            McpServer assistant = reader.connect("my-tools");
            assertThat(assistant.call("docs_lookup", Map.of()).text()).isEqualTo("A page");
            assertThat(assistant.call("tracker_search_issues", Map.of()).text()).isEqualTo("No issues");
            assertThat(tracker.callsOf("search_issues").getFirst().authorization())
                    .isEqualTo(CREDENTIAL);
        }
    }

    @Test
    void aColleagueUsesASharedConnector() throws IOException {
        try (MockUpstream tracker = tracker()) {
            manual.follow("docs/guides/share-a-connector.md", Map.of(TRACKER_URL, tracker.url()));

            String key = reader.installation().keyOf("colleague@example.com", reader.id());
            McpServer assistant = new Workspace(reader.installation(), reader.id(), key).connect("issue-tools");
            assertThat(assistant.toolNames()).contains("create_issue").doesNotContain("delete_issue");
            assertThat(assistant.call("search_issues", Map.of()).text()).isEqualTo("No issues");
        }
    }

    @Test
    void aWikiIsSyncedAndServed() throws IOException {
        try (StaticSite wiki = new StaticSite()) {
            wiki.pages.put("/", "<a href=deploys.md>Deploys</a> <a href=on-call.md>On call</a>");
            wiki.pages.put("/deploys.md", "To roll back a deploy, promote the previous build.");
            wiki.pages.put("/on-call.md", "The shift changes on Monday.");

            manual.follow("docs/guides/sync-a-wiki.md", Map.of("https://wiki.example.com/", wiki.url("/")));

            McpServer.Result found = reader.connect("team-wiki").call("memories_search", Map.of("query", "roll back"));
            assertThat(found.text()).contains("wiki/deploys");
        }
    }

    @Test
    void anAgentSearchesItsFolder() throws IOException {
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.Api.OPENAI)) {
            model.calls("memories_search", "query", "Sync a wiki").says("Have a folder follow the wiki.");

            manual.follow(
                    "docs/guides/agent.md",
                    Map.of("https://models.example.com/v1", model.url(), "MODEL_ID", "scripted"));

            assertThat(model.told(1)).contains("sync-a-wiki");
            assertThat(reader.connect("helpdesk").toolNames()).contains("ask_the_helpdesk");
        }
    }

    @Test
    void aDirectoryIsAppliedWithItsValuesForProduction() throws IOException {
        try (MockUpstream tracker = tracker()) {
            manual.follow("docs/guides/production.md", Map.of(TRACKER_URL, tracker.url()));

            assertThat(reader.connect("support-desk").toolNames())
                    .contains("search_issues")
                    .doesNotContain("create_issue");
        }
    }

    private static MockUpstream tracker() throws IOException {
        return new MockUpstream()
                .tool("search_issues", true, call -> call.result(ToolResults.text("No issues")))
                .tool("create_issue", false, call -> call.result(ToolResults.text("Created")))
                .tool("delete_issue", false, call -> call.result(ToolResults.text("Deleted")));
    }
}
