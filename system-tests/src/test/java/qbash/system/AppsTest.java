package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.is;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.packages.Preset;
import qbash.deploy.Part;
import qbash.testing.MockUpstream;
import qbash.testing.mcp.McpServer;

/** Apps without a browser: their store, their tools, their revisions and their builder. */
class AppsTest {
    private static final String PAGE = "<script>qbash.call('add', {a: 1})</script>";
    private static final String SCRIPT = "def main(a: int): return a + 1";
    private static final String TESTS =
            "import qbash.testing\ndef test_it(): assert qbash.testing.Mock().run(a=1).output == 2";

    private final String slug = UUID.randomUUID().toString();
    private final ScriptedModel model = new ScriptedModel(ScriptedModel.Api.OPENAI);
    private final Workspace owner = model.workspace();
    private final MockUpstream bank =
            new MockUpstream().tool("pay", false, call -> call.result(ToolResults.text("paid")));

    AppsTest() throws IOException {}

    @AfterEach
    void close() {
        model.close();
        bank.close();
    }

    private String define() {
        owner.apply("""
                {"accounts": [{"name": "Bank", "url": "%s", "tools": {"pay": {"supervision": "ask"}}}],
                 "folders": [{"name": "Secrets"}],
                 "tasks": [{"name": "Add", "entrypoint": "main", "script": "%2$s"}, {"name": "Unbound", "script": "pass"},
                           {"name": "Borrow", "script": "pass", "inputs": [{"name": "f", "type": "memory"}]}],
                 "designs": [{"name": "Ours", "css": "body {color: teal} </style>"}],
                 "apps": [{"name": "Team board", "html": "first", "design": "Ours", "access": "organization", "tools": ["Add"],
                           "collections": {"mine": "private", "ours": "shared"}, "uses": {"tasks": ["Add", "Borrow"], "accounts": ["Bank"]}}],
                 "servers": [{"name": "S", "slug": "%3$s", "guide": "Read me.", "sources": [{"app": "Team board", "prefix": "x"}]}]}
                """.formatted(bank.url(), SCRIPT, slug));
        return owner.get("/apps/Team board").get("id").asText();
    }

    private static McpServer.Result call(Workspace viewer, String tool, String arguments) {
        return new McpServer.Result(json(viewer.api()
                .body("{\"arguments\": %s}".formatted(arguments))
                .post("/apps/Team board/tools/%s/calls".formatted(tool))
                .asString()));
    }

    private static List<String> numbers(Workspace viewer, String collection, String query) {
        return call(viewer, "records_query", "{\"collection\": \"%s\" %s}".formatted(collection, query))
                .value()
                .findValuesAsText("n");
    }

    @Test
    void recordsArePrivateOrSharedRefuseAStaleWriteAndOutlastARestart() {
        define();
        Workspace other = owner.member();
        JsonNode own = call(owner, "records_create", "{\"collection\": \"mine\", \"value\": {\"n\": 1}}")
                .value();
        Stream.of("10", "9", "\"nine\"")
                .forEach(n -> call(
                                other,
                                "records_create",
                                "{\"collection\": \"ours\", \"value\": {\"n\": %s}}".formatted(n))
                        .text());
        String change = "{\"collection\": \"mine\", \"id\": %s, \"version\": 1, \"value\": {\"n\": 2}}"
                .formatted(own.get("id"));

        assertThat(numbers(other, "mine", "")).isEmpty();
        assertThat(call(other, "records_update", change).error()).contains("no such record");
        assertThat(call(owner, "records_update", change).value().get("version").asInt())
                .isEqualTo(2);
        assertThat(call(owner, "records_update", change).error()).contains("changed since");
        assertThat(numbers(owner, "ours", ", \"where\": {\"n\": {\"lte\": 10}}, \"order_by\": \"n\""))
                .containsExactly("9", "10");
        assertThat(numbers(
                        owner,
                        "ours",
                        ", \"where\": {\"n\": {\"contains\": \"NI\", \"in\": [9, \"nine\"]}, \"a'b\": null}"))
                .containsExactly("nine");
        assertThat(numbers(owner, "ours", ", \"limit\": 1, \"offset\": 1")).containsExactly("9");

        owner.installation().deployment.stop(Part.REGISTRY);
        owner.installation().up();
        eventually(() -> assertThat(numbers(owner, "mine", "")).containsExactly("2"));
        owner.api()
                .body("{\"collections\": {\"mine\": \"shared\"}}")
                .patch("/apps/Team board")
                .then()
                .statusCode(200);
        assertThat(numbers(other, "mine", "")).isEmpty();
    }

    @Test
    void aPageCallsOnlyItsBindingsInItsViewersName() {
        String id = define();
        Workspace viewer = owner.member("viewer@example.com");

        assertThat(call(viewer, "add", "{\"a\": 1}").text()).isEqualTo("2");
        assertThat(call(viewer, "unbound", "{}").raw().toString()).contains("no tool named");
        assertThat(call(owner, "borrow", "{\"f\": \"Secrets\"}").raw().toString())
                .contains("no tool named");
        String held = call(viewer, "bank_pay", "{}").executionId();
        assertThat(bank.callsOf("pay")).isEmpty();
        owner.api().post("/approvals/{id}/approve", held).then().statusCode(200);

        eventually(() -> assertThat(call(viewer, "check_task_status", "{\"execution_id\": \"%s\"}".formatted(held))
                        .text())
                .isEqualTo("paid"));
        eventually(() -> assertThat(
                        owner.get("/servers/%s/calls?tool=add".formatted(id)).findValuesAsText("caller"))
                .containsExactly("viewer@example.com"));
    }

    @Test
    void aServerShowsItAsAViewAndOffersModelsOnlyWhatItPublishes() {
        define();
        McpServer server = owner.connect(slug);
        JsonNode tools = owner.get("/servers/%s/preview".formatted(slug)).get("tools");

        assertThat(tools.valueStream().map(tool -> tool.get("name").asText() + tool.at("/_meta/ui/visibility")))
                .containsExactly(
                        "read_server_guide",
                        "x_team_board",
                        "x_team_board_call[\"app\"]",
                        "x_team_board_add",
                        "check_task_status",
                        "get_task_logs");
        assertThat(owner.get("/servers/%s/tools/x_team_board/view".formatted(slug))
                        .get("html")
                        .asText())
                .contains("\"callTool\":\"x_team_board_call\"", "teal} <\\/style>")
                .endsWith("first");
        assertThat(server.call("x_team_board_call", Map.of("name", "add", "arguments", Map.of("a", 2)))
                        .text())
                .isEqualTo("3");
        assertThat(server.call("x_team_board_call", Map.of("name", "borrow")).error())
                .contains("no tool named");
    }

    @Test
    void viewersKeepTheirRevisionUntilTheNextIsPublishedAndAnExportMakesItElsewhere() {
        define();
        McpServer builder = owner.at(Preset.APPS.path());

        assertThat(builder.call("save_app", Map.of("app", "Team board", "html", "<script>qbash.call('gone')</script>"))
                        .value()
                        .get("page_faults")
                        .toString())
                .contains("'gone'");
        assertThat(owner.get("/apps/team-board/page").get("html").asText()).endsWith("first");
        builder.call("publish_app", Map.of("app", "Team board")).text();
        assertThat(owner.get("/apps/Team board/revisions/2/diff").get("diff").asText())
                .contains("-first", "+<script>");
        owner.api().post("/apps/Team board/revisions/1/restore").then().body("revision", is(3), "html", is("first"));

        Workspace other = Workspace.create();
        other.api()
                .body(owner.get("/apps/Team board/export").toString())
                .post("/manifest/import")
                .then()
                .statusCode(200);
        assertThat(call(other, "add", "{\"a\": 1}").text()).isEqualTo("2");
        assertThat(other.get("/apps/Team board").get("design").asText()).isEqualTo("Ours");
    }

    private JsonNode step(String tool, Object... keysAndValues) {
        McpServer builder = owner.at(Preset.APPS.path());
        String id = builder.call(tool, Workspace.arguments(keysAndValues))
                .value()
                .get("build_id")
                .asText();
        eventually(() -> assertThat(builder.call("get_app_build", Map.of("build_id", id))
                        .value()
                        .get("status")
                        .asText())
                .isNotEqualTo("running"));
        return builder.call("get_app_build", Map.of("build_id", id)).value();
    }

    @Test
    void theBuilderWaitsAtItsGatesAndNeverCallsAFailingBuildASuccess() {
        model.calls("write_app", "html", "too early")
                .calls(
                        "propose_plan",
                        "name",
                        "Adder",
                        "summary",
                        "Adds.",
                        "steps",
                        List.of("Add."),
                        "tasks",
                        List.of(Map.of("name", "Add", "description", "Adds one.")))
                .says("Planned.");
        String id =
                step("create_app", "description", "Add one.").get("build_id").asText();
        assertThat(model.told(1)).contains("no such tool");
        assertThat(owner.at(Preset.APPS.path())
                        .call("answer_app_question", Map.of("build_id", id, "answer", "soft"))
                        .error())
                .contains("awaiting_approval");
        step("approve_app_plan", "build_id", id, "approved", true);
        step("answer_app_question", "build_id", id, "answer", "Soft");
        step("answer_app_question", "build_id", id, "answer", "built-in");

        model.calls(
                        "write_task",
                        "name",
                        "Add",
                        "entrypoint",
                        "main",
                        "script",
                        SCRIPT.replace('+', '-'),
                        "tests",
                        TESTS)
                .calls("write_app", "html", PAGE)
                .says("Done.")
                .says("Done.")
                .says("Done.");
        assertThat(step("answer_app_question", "build_id", id, "answer", "endpoint")
                        .get("status")
                        .asText())
                .isEqualTo("failed");
        assertThat(owner.get("/apps").get("results")).isEmpty();

        model.calls("write_task", "name", "Add", "script", SCRIPT).says("Mended.");
        JsonNode built = step("revise_app", "build_id", id);
        assertThat(built.get("status").asText()).as("%s", built).isEqualTo("success");
        assertThat(owner.get("/apps/Adder").get("design").asText()).isEqualTo("soft");
        assertThat(owner.get("/tasks/Add").at("/triggers/0/endpoint/access_key").asText())
                .startsWith("$secret.KEY_ADD_");
        owner.api().post("/apps/Adder/publish").then().statusCode(200);

        model.calls("write_task", "name", "Add", "script", SCRIPT.replace("a + 1", "a * 2"))
                .says("Doubles.");
        assertThat(step("revise_app", "app", "Adder", "message", "Double it.")
                        .get("status")
                        .asText())
                .isEqualTo("success");
        Function<String, String> added = route -> owner.api()
                .body("{\"arguments\": {\"a\": 5}}")
                .post("/apps/Adder%s/tools/add/calls".formatted(route))
                .path("content[0].text");
        assertThat(owner.get("/apps/Adder/revisions/2/diff").get("diff").asText())
                .contains("+def main(a: int): return a * 2");
        assertThat(List.of(added.apply(""), added.apply("/draft"))).containsExactly("6", "10");
        owner.api().post("/apps/Adder/publish").then().statusCode(200);
        assertThat(added.apply("")).isEqualTo("10");
    }
}
