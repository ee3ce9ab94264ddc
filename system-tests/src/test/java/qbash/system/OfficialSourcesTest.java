package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import qbash.contracts.json.Json;
import qbash.contracts.operation.ToolResults;
import qbash.testing.MockUpstream;
import qbash.testing.mcp.McpServer;
import qbash.testing.signin.OAuthApp;
import qbash.testing.signin.Visitor;

/** The official server's tools for connectors and folders, signing in to it, and the three narrower servers. */
class OfficialSourcesTest {
    private final Installation qbash = SharedInstallation.get();
    private final Workspace person = Workspace.create();

    @Test
    void connectorsAreListedAndDescribedButNeverCalled() throws IOException {
        try (MockUpstream upstream =
                new MockUpstream().tool("find_invoice", true, call -> call.result(ToolResults.text("found")))) {
            person.apply("{\"accounts\": [{\"name\": \"Billing\", \"url\": \"%s\"}]}".formatted(upstream.url()));

            JsonNode listed = person.call("list_connectors").value();
            assertThat(listed.get("results").findValuesAsText("provider")).containsExactly("Billing");
            assertThat(listed.get("not_connected").toString()).contains("\"reddit\"");
            assertThat(listed.findValues("actions")).isEmpty();
            assertThat(person.call("list_connectors", "status", "connected", "include_actions", true)
                            .value()
                            .at("/results/0/accounts/0/actions/0")
                            .asText())
                    .isEqualTo("find_invoice");
            assertThat(person.call("list_connectors", "query", "REDDIT")
                            .value()
                            .at("/results/0/status")
                            .asText())
                    .isEqualTo("not_connected");
            assertThat(person.call("list_connectors", "status", "broken").error())
                    .contains("needs_reconnection");

            JsonNode mode = person.call("describe_mode", "provider", "billing", "mode", "find_invoice")
                    .value()
                    .at("/results/0");
            assertThat(mode.get("call").asText())
                    .isEqualTo("qbash.connectors.call(\"Billing\", \"find_invoice\", arguments)");
            assertThat(mode.at("/arguments/type").asText()).isEqualTo("object");
            assertThat(person.call("describe_mode", "provider", "Billing", "mode", "other")
                            .error())
                    .contains("no such mode");
            assertThat(person.call("describe_mode", "provider", "reddit").error())
                    .contains("request_connector");

            assertThat(person.call("search_sdk", "query", "invoices").value().at("/results/0"))
                    .isEqualTo(mode);
            assertThat(person.member("other@example.com")
                            .call("search_sdk", "query", "invoices")
                            .value()
                            .get("results"))
                    .isEmpty();
            assertThat(upstream.callsOf("find_invoice")).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "qbash.memories.vector_search, qbash.memories.vector_search",
        "cron schedule, task.triggers",
        "http request, qbash.http.request",
        "summarize with an LLM, qbash.prompt"
    })
    void theSdkIsSearchedByNameOrByPurpose(String query, String first) {
        assertThat(person.call("search_sdk", "query", query)
                        .value()
                        .at("/results/0/name")
                        .asText())
                .isEqualTo(first);
    }

    @Test
    void aRequestForAConnectorLeadsToAPageThatConnectsIt() throws IOException {
        assertThat(person.call("request_connector", "provider", "Reddit")
                        .value()
                        .get("client_needed")
                        .asBoolean())
                .isTrue();
        assertThat(person.call("request_connector", "provider", "nothing").error())
                .contains("list_connectors");

        Visitor visitor = qbash.admin().invite();
        McpServer official = new McpServer(qbash.url() + "/mcp", qbash.keyOf(visitor.email));
        JsonNode request = official.call("request_connector", Map.of("provider", "ollama", "client", "claude-code"))
                .value();
        assertThat(request.get("client_needed").asBoolean()).isFalse();
        assertThat(request.at("/steps/2").asText()).contains("claude mcp add --transport http SLUG " + qbash.url());

        try (Website provider = new Website()) {
            visitor.open(request.get("url").asText()).then().statusCode(200);
            visitor.submit(
                            "/connect/new",
                            Map.of("name", visitor.email, "field.url", provider.url("/v1"), "field.model", "small"))
                    .then()
                    .statusCode(200);

            assertThat(official.call("list_connectors", Map.of("query", "ollama"))
                            .value()
                            .at("/results/0/status")
                            .asText())
                    .isEqualTo("connected");
            assertThat(qbash.admin()
                            .get("/accounts/" + visitor.email)
                            .get("model")
                            .asText())
                    .isEqualTo("small");
        }
        visitor.open(person.call("request_connector", "provider", "ollama")
                        .value()
                        .get("url")
                        .asText())
                .then()
                .statusCode(403);
    }

    @Test
    void aFolderIsMadeAndItsDocumentsAreReachedByItsNameOrId() {
        JsonNode folder = person.call("memories_create_folder", "name", "Field notes", "description", "About birds.")
                .value();
        String id = folder.get("folder_id").asText();
        assertThat(person.call("list_memory_folders", "query", "notes").value().at("/results/0"))
                .isEqualTo(folder.<ObjectNode>deepCopy().without("console_url"));
        assertThat(person.call("list_memory_folders", "query", "fish").value().get("results"))
                .isEmpty();
        assertThat(person.call("memories_create_folder", "name", "Field notes").error())
                .contains("another folder");

        String memory = person.call(
                        "memories_create",
                        "folder_id",
                        id,
                        "name",
                        "Wren",
                        "content",
                        "It is small.",
                        "metadata",
                        Map.of("seen", 1))
                .value()
                .get("memory_id")
                .asText();
        person.call(
                        "memories_update",
                        "folder_id",
                        id,
                        "memory_id",
                        memory,
                        "content",
                        "It is loud.",
                        "metadata",
                        Map.of("heard", 2),
                        "merge",
                        true)
                .text();
        person.call("memories_append", "folder_id", id, "memory_id", memory, "content", "It sings.")
                .text();
        assertThat(person.call("memories_get", "folder", "Field notes", "name", "Wren")
                        .value()
                        .get("metadata"))
                .isEqualTo(json("{\"seen\": 1, \"heard\": 2}"));
        assertThat(person.call("memories_query", "folder_id", id, "metadata", Map.of("heard", 2))
                        .value()
                        .findValuesAsText("name"))
                .containsExactly("Wren");
        assertThat(person.call("memories_get_propositions", "folder_id", id, "memory_id", memory)
                        .value()
                        .findValuesAsText("text"))
                .containsExactly("It is loud.", "It sings.");
        person.call("memories_archive", "folder_id", id, "memory_id", memory).text();
        assertThat(person.call("memories_list_all", "folder_id", id).value().get("results"))
                .isEmpty();
        person.call("memories_unarchive", "folder_id", id, "memory_id", memory).text();
        assertThat(person.call("memories_search", "folder_id", id, "query", "loud")
                        .value()
                        .findValuesAsText("name"))
                .containsExactly("Wren");
        assertThat(person.call("memories_search", "query", "loud").error()).contains("list_memory_folders");
        assertThat(person.call("memories_vector_search", "folder_id", id, "query", "noisy bird")
                        .error())
                .contains("searchable_by_ai");

        person.at("/agent-builder/knowledge/mcp")
                .call("update_folder", Map.of("folder_id", "Field notes", "searchable_by_ai", true))
                .text();
        eventually(() -> assertThat(person.call("memories_vector_search", "folder_id", id, "query", "noisy bird")
                        .value()
                        .findValuesAsText("name"))
                .containsExactly("Wren"));
    }

    @Test
    void anAppSignsInToTheOfficialServerAndToNothingElse() {
        Visitor visitor = qbash.admin().invite();
        given().post(qbash.url() + "/mcp")
                .then()
                .statusCode(401)
                .header("WWW-Authenticate", containsString("/.well-known/oauth-protected-resource/mcp\""));
        OAuthApp app = OAuthApp.registered(qbash, qbash.url() + "/mcp");
        String token = app.signIn(visitor).get("access_token").asText();

        assertThat(new McpServer(app.resource, token).toolNames()).contains("list_tasks");
        for (String other : List.of(
                Scenario.openServer(), qbash.url() + "/agent-executor/v1/mcp", qbash.url() + "/agent-builder/mcp")) {
            new McpServer(other, token).send("tools/list", Map.of()).statusCode(403);
        }
        new McpServer(app.resource, new Scenario("").serve().token())
                .send("tools/list", Map.of())
                .statusCode(403);

        String key = qbash.keyOf(visitor.email);
        JsonPath apps =
                qbash.api(key).queryParam("server", "/mcp").get("/tokens").jsonPath();
        assertThat(apps.getList("results.server")).containsExactly("/mcp");
        qbash.api(key)
                .delete("/tokens/" + apps.getString("results[0].id"))
                .then()
                .statusCode(204);
        new McpServer(app.resource, token).send("tools/list", Map.of()).statusCode(401);
    }

    @Test
    void theBuildingServerManagesWhatAnAgentNeedsAndMovesItElsewhere() throws IOException {
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.Api.OPENAI)) {
            McpServer building = person.at("/agent-builder/mcp");
            building.call("set_secret", Map.of("name", "MODEL_KEY", "value", ScriptedModel.KEY))
                    .text();
            Map<?, ?> account =
                    Json.convert(json(model.account().replace(ScriptedModel.KEY, "$secret.MODEL_KEY")), Map.class);
            assertThat(building.call(
                                    "create_account",
                                    Workspace.arguments(account.entrySet().stream()
                                            .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                                            .toArray()))
                            .value()
                            .get("state")
                            .asText())
                    .isEqualTo("connected");
            building.call(
                            "save_task",
                            Map.of("name", "A helper", "model", "Model", "agent", Map.of("instructions", "Be brief.")))
                    .text();
            building.call("save_task", Map.of("name", "A helper", "prompt", Map.of("template", "Greet me.")))
                    .text();

            assertThat(building.call("compare_revisions", Map.of("task_id", "A helper", "revision", 2))
                            .text())
                    .contains("-agent", "+prompt");
            assertThat(building.call("restore_revision", Map.of("task_id", "A helper", "revision", 1))
                            .value()
                            .get("kind")
                            .asText())
                    .isEqualTo("agent");
            assertThat(building.call("list_revisions", Map.of("task_id", "A helper"))
                            .value()
                            .findValuesAsText("number"))
                    .containsExactly("3", "2", "1");
            assertThat(building.call("delete_account", Map.of("account_id", "Model"))
                            .error())
                    .contains("used by the task 'A helper'");
            assertThat(building.call("delete_task", Map.of("task_id", "..")).error())
                    .contains("There is no task '..'");
            assertThat(building.call("read_audit_trail", Map.of("kind", "secret"))
                            .text())
                    .contains("MODEL_KEY");

            JsonNode manifest = building.call("export_manifest", Map.of()).value();
            assertThat(manifest.toString()).doesNotContain(ScriptedModel.KEY);
            McpServer elsewhere = Workspace.create().at("/agent-builder/mcp");
            elsewhere.call("import_manifest", Map.of("manifest", manifest)).text();
            assertThat(elsewhere.call("export_manifest", Map.of()).value()).isEqualTo(manifest);
        }
    }

    @Test
    void aKeyThatMayOnlyCallToolsCannotManage() {
        String key = person.api()
                .body(Map.of("scopes", List.of("mcp:tools:call")))
                .post("/tokens")
                .path("token");
        Map.of(
                        "/mcp",
                        200,
                        "/agent-executor/v1/mcp",
                        200,
                        "/agent-builder/mcp",
                        403,
                        "/agent-builder/knowledge/mcp",
                        403)
                .forEach((path, status) -> given().header("x-platform-key", key)
                        .contentType("application/json")
                        .body("{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/list\"}")
                        .post(qbash.url() + path)
                        .then()
                        .statusCode(status));
    }
}
