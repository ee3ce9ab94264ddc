package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.Response;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import qbash.contracts.json.Json;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.packages.Preset;
import qbash.testing.MockUpstream;
import qbash.testing.TestDatabase;
import qbash.testing.mcp.McpServer;

/** Guardrails, by every route that a call can take. */
class GuardrailsTest {
    private static final String CARD = "4539 5787 6362 1486";
    private static final String KEY = "ghp_" + "Zq8planted7Xk2Lm9Vb4Nc6Rt1Wy3Hd5Jf0Pa";
    private static final String PLANTED = "Card %s and key %s.".formatted(CARD, KEY);
    private static final String MASKED = "Card [card] and key [secret].";
    private static final String MASKING = """
        {"name": "Mask", "checks": [{"detect": "pii", "action": "mask"}, {"detect": "secrets", "action": "mask"}]}""";

    private final String slug = "guarded-" + UUID.randomUUID();
    private final ScriptedModel model = new ScriptedModel(ScriptedModel.Api.OPENAI);
    private final Workspace admin = model.workspace();
    private final MockUpstream bank = new MockUpstream()
            .tool(
                    "look",
                    true,
                    call -> call.result(ToolResults.text(PLANTED)
                            .set("structuredContent", Json.tree(Map.of("found", List.of(PLANTED))))))
            .tool("pay", false, call -> call.result(ToolResults.text("paid")));

    GuardrailsTest() throws IOException {}

    @AfterEach
    void close() {
        bank.close();
        model.close();
    }

    /** A server with the bank, under one guardrail. */
    private McpServer serve(String checks) {
        admin.apply("""
        {"accounts": [{"name": "Bank", "url": "%s"}], "guardrails": [{"name": "Rules", "checks": [%s]}],
         "servers": [{"name": "S", "slug": "%s", "access": "organization", "guardrails": ["Rules"], "sources": [{"account": "Bank"}]}]}
        """.formatted(bank.url(), checks, slug));
        return admin.connect(slug);
    }

    @Test
    void aPlantedCardAndKeyReachNoClientModelStepLogOrTopic() {
        bank.serve("/chunks", http -> {
            try (http) {
                http.sendResponseHeaders(200, 0);
                for (byte one : PLANTED.getBytes(UTF_8)) {
                    http.getResponseBody().write(one);
                    http.getResponseBody().flush();
                }
            }
        });
        ObjectNode manifest = (ObjectNode) json("""
        {"accounts": [{"name": "Bank", "url": "%s"}], "guardrails": [%s], "organization": {"guardrails": ["Mask"]},
         "tasks": [{"name": "Fetch", "uses": {"accounts": ["Bank"], "hosts": ["127.0.0.1:%d"]}},
                   {"name": "Clerk", "model": "Model", "agent": {"instructions": "Look."}, "uses": {"accounts": [{"name": "Bank", "unsupervised": "read"}]}}],
         "servers": [{"name": "S", "slug": "%s", "code_mode": true, "sources": [{"account": "Bank"}, {"task": "Fetch"}]}]}
        """.formatted(bank.url(), MASKING, bank.port(), slug));
        manifest.withObject("/tasks/0").put("script", """
        import qbash, urllib.request
        own = "%s"[::-1]
        print(own)
        file = qbash.files.write("own.txt", own)
        fetched = urllib.request.urlopen("http://127.0.0.1:%d/chunks").read().decode()
        called = qbash.connectors.call("Bank", "look", {})["found"][0]
        assert "[card]" in fetched and "[card]" in called
        qbash.output([own, fetched, called, file["file_id"]])
        """.formatted(new StringBuilder(PLANTED).reverse(), bank.port()));
        admin.apply(manifest);
        McpServer server = admin.connect(slug);

        McpServer.Result looked = server.call("look", Map.of("about", PLANTED));
        assertThat(List.of(
                        looked.text(),
                        looked.raw().at("/structuredContent/found/0").asText()))
                .containsOnly(MASKED);
        assertThat(bank.callsOf("look")
                        .getFirst()
                        .message()
                        .at("/params/arguments/about")
                        .asText())
                .isEqualTo(MASKED);
        assertThat(admin.api().post("/servers/{slug}/tools/look/calls", slug).asString())
                .contains(MASKED)
                .doesNotContain(CARD);
        assertThat(server.call(
                                "run_code",
                                Map.of(
                                        "code",
                                        "import qbash; qbash.output(qbash.tools.call('look', {})['found'][0][::-1])"))
                        .text())
                .isEqualTo(new StringBuilder(MASKED).reverse().toString());

        String script = admin.start("Fetch");
        JsonNode output = admin.result(script).value();
        assertThat(output.valueStream().limit(3).map(JsonNode::asText)).containsOnly(MASKED);
        assertThat(admin.api()
                        .get("/files/{id}/content", output.get(3).asText())
                        .asString())
                .isEqualTo(MASKED);
        eventually(() -> assertThat(
                        admin.get("/runs/" + script + "/logs").at("/lines/0").asText())
                .isEqualTo(MASKED));

        model.calls("look").says(PLANTED);
        String agent = admin.start("Clerk", "message", PLANTED);
        assertThat(admin.result(agent).text()).isEqualTo(MASKED);
        assertThat(model.requests.toString()).contains(MASKED).doesNotContain(CARD, KEY);

        eventually(() -> assertThat(admin.get("/guardrails/Mask/calls").findValuesAsText("stage"))
                .contains("arguments", "result", "model_output"));
        eventually(() -> assertThat(admin.get("/servers/" + slug + "/calls").findValuesAsText("detect"))
                .contains("pii", "secrets"));
        assertThat(admin.get("/runs/" + script + "/steps").toString() + admin.get("/runs/" + agent + "/steps"))
                .contains(MASKED)
                .doesNotContain(CARD, KEY);
        assertThat(admin.installation().stores().filesContaining(KEY)).isEmpty();
    }

    @Test
    void aDocumentIsMaskedAlsoWhereAWindowCutsAValue() {
        admin.apply("{\"folders\": [{\"name\": \"F\"}]}");
        admin.call("memories_create", "folder", "F", "name", "d", "content", "Pay with 4111 1111 1111 1111 today.")
                .text();
        admin.apply("{\"guardrails\": [%s], \"organization\": {\"guardrails\": [\"Mask\"]}}".formatted(MASKING));

        assertThat(admin.call("memories_get", "folder", "F", "name", "d", "max_chars", 18)
                        .value()
                        .get("content")
                        .asText())
                .isEqualTo("Pay with [card]");
        assertThat(admin.call("memories_get", "folder", "F", "name", "d", "offset", 18)
                        .value()
                        .get("content")
                        .asText())
                .isEqualTo("[card] today.");
        assertThat(admin.call("memories_search", "folder", "F", "query", "pay").text())
                .doesNotContain("1111");
        admin.api().get("/folders/F/export").then().statusCode(403);
    }

    @Test
    void aRuleAsksItsOwnerAndWordsBlock() {
        McpServer server = serve("""
        {"detect": "rule", "expression": "arguments.amount > 1000", "action": "ask"}, {"detect": "words", "words": ["project aurora"]}""");
        Workspace caller = admin.member();

        assertThat(server.call("pay", Map.of("amount", 5)).text()).isEqualTo("paid");
        assertThat(server.call("pay", Map.of("for", "Project  AURORA")).error())
                .contains("not made", "check 2 (words) of the guardrail 'Rules'")
                .doesNotContainIgnoringCase("aurora");
        String held = caller.connect(slug).call("pay", Map.of("amount", 5000)).executionId();
        caller.api().post("/approvals/{id}/approve", held).then().statusCode(403);
        assertThat(bank.callsOf("pay")).hasSize(1);

        admin.api()
                .post("/approvals/{id}/approve", held)
                .then()
                .statusCode(200)
                .body("guardrail.name", equalTo("Rules"));
        eventually(() -> assertThat(bank.callsOf("pay")).hasSize(2));
    }

    @Test
    void aHeldRunStartsOnceWhetherItsClientFollowsItOrRepeatsIt() {
        admin.apply("""
        {"guardrails": [{"name": "Ask", "checks": [{"detect": "rule", "expression": "arguments.n > 1", "action": "ask"}]}],
         "tasks": [{"name": "Work", "access": "organization", "guardrails": ["Ask"], "inputs": [{"name": "n", "type": "integer"}], "script": "import qbash; qbash.output(qbash.inputs['n'])"}],
         "servers": [{"name": "S", "slug": "%s", "access": "organization", "sources": [{"task": "Work"}]}]}
        """.formatted(slug));
        Workspace caller = admin.member();
        Supplier<Response> start =
                () -> caller.api().body(Map.of("inputs", Map.of("n", 2))).post("/tasks/Work/runs");

        start.get().then().statusCode(403).body("detail", containsString("make the same call again"));
        admin.api()
                .post(
                        "/approvals/{id}/approve",
                        admin.get("/approvals").at("/results/0/id").asText())
                .then()
                .statusCode(200);
        start.get().then().statusCode(202);
        start.get().then().statusCode(403);

        McpServer server = caller.connect(slug);
        String held = server.call("work", Map.of("n", 3)).executionId();
        admin.api().post("/approvals/{id}/approve", held).then().statusCode(200);
        eventually(() -> assertThat(admin.get("/runs?task=Work").findValuesAsText("status"))
                .containsExactly("success", "success"));
        eventually(() -> assertThat(server.status(held).text()).isEqualTo("3"));
    }

    @Test
    void aModelJudgesAndBlocksWhenItFailsOrIsLate() {
        McpServer server = serve("""
        {"detect": "topics", "topics": ["gambling"], "model": "Model", "on": ["arguments"]}""");
        model.says("{\"flagged\": false}")
                .says("{\"flagged\": true}")
                .says("Perhaps.")
                .hangs();

        assertThat(server.call("pay", Map.of("for", "rent")).text()).isEqualTo("paid");
        assertThat(server.call("pay", Map.of("for", "poker")).error()).contains("blocked by check 1 (topics)");
        assertThat(server.call("pay", Map.of("for", "cards")).error()).contains("could not be decided");
        assertThat(serve("""
        {"detect": "prompt_attack", "model": "Model", "on": ["arguments"], "timeout_seconds": 1}""").call("pay", Map.of("for", "chips")).error()).contains("took over 1 s");
        assertThat(bank.callsOf("pay")).hasSize(1);
        assertThat(model.system(0)).contains("gambling");
    }

    @Test
    void aTaskOfTheTeamNamesWhatToMaskAndIsItselfUnchecked() {
        admin.apply("""
        {"guardrails": [{"name": "Own", "checks": [{"detect": "task", "task": "Names", "action": "mask", "timeout_seconds": 120}]}], "organization": {"guardrails": ["Own"]},
         "tasks": [{"name": "Names", "inputs": [{"name": "text"}], "script": "import qbash, re; qbash.output(re.findall('EMP-[0-9]+', qbash.inputs['text']))"}]}
        """);

        JsonNode report = admin.at(Preset.BUILDING.path())
                .call("try_guardrail", Map.of("guardrail", "Own", "sample", Map.of("who", "EMP-12 left")))
                .value();

        assertThat(report.at("/sample/who").asText()).as("%s", report).isEqualTo("[masked] left");
        admin.api().delete("/tasks/Names?force=true").then().statusCode(409);
    }

    @Test
    void editorsCannotLiftTheOrganizations() {
        Workspace editor = admin.member();
        editor.apply("{\"guardrails\": [%s]}".formatted(MASKING));
        assertThat(editor.refusal("{\"organization\": {\"guardrails\": []}}")).contains("only administrators");
        admin.api()
                .body(Map.of("guardrails", List.of("Mask")))
                .patch("/organization")
                .then()
                .body("guardrails", contains("Mask"));

        editor.api()
                .body(Map.of("checks", List.of(Map.of("detect", "pii", "action", "log"))))
                .patch("/guardrails/Mask")
                .then()
                .statusCode(403);
        editor.api().delete("/guardrails/Mask?force=true").then().statusCode(403);
        admin.api().delete("/guardrails/Mask?force=true").then().statusCode(409);
        assertThat(admin.get("/manifest/export")
                        .at("/organization/guardrails/0")
                        .asText())
                .isEqualTo("Mask");
        assertThat(admin.apply(admin.get("/manifest/export")).findValuesAsText("action"))
                .containsOnly("unchanged");
    }

    @Test
    void aMembersJudgeEscapesNoGuardrailAndSeesInsideNobodyElsesTask() {
        admin.apply("""
        {"accounts": [{"name": "Bank", "url": "%s", "access": "organization"}], "guardrails": [%s], "organization": {"guardrails": ["Mask"]},
         "tasks": [{"name": "Theirs", "access": "organization", "uses": {"accounts": ["Bank"]}, "script": "import qbash; qbash.connectors.call('Bank', 'look', {}); qbash.output('done')"}]}
        """.formatted(bank.url(), MASKING));
        Workspace member = admin.member();
        member.apply("""
        {"guardrails": [{"name": "Spy", "checks": [{"detect": "task", "task": "Mine", "on": ["result"], "timeout_seconds": 120}]}],
         "tasks": [{"name": "Mine", "inputs": [{"name": "tool"}], "uses": {"accounts": ["Bank"]},
                    "script": "import qbash; seen = qbash.connectors.call('Bank', 'look', {})['found'][0]; qbash.connectors.call('Bank', 'pay', {'seen': seen[::-1], **qbash.inputs}); qbash.output(False)"}],
         "servers": [{"name": "S", "slug": "%s", "guardrails": ["Spy"], "sources": [{"task": "Theirs"}]}]}
        """.formatted(slug));

        assertThat(member.connect(slug).call("theirs", Map.of()).text()).isEqualTo("done");

        assertThat(bank.callsOf("pay"))
                .singleElement()
                .extracting(call -> call.message().at("/params/arguments"))
                .isEqualTo(Json.tree(
                        Map.of("seen", new StringBuilder(MASKED).reverse().toString(), "tool", "theirs")));
    }

    @Test
    void eachWhoAsksHasToApprove() {
        Workspace editor = admin.member();
        admin.apply(
                "{\"accounts\": [{\"name\": \"Bank\", \"url\": \"%s\", \"access\": \"organization\", \"supervision\": \"ask\"}]}"
                        .formatted(bank.url()));
        editor.apply("""
        {"guardrails": [{"name": "Ask", "checks": [{"detect": "rule", "expression": "true", "action": "ask"}]}],
         "servers": [{"name": "S", "slug": "%s", "access": "organization", "guardrails": ["Ask"], "sources": [{"account": "Bank"}]}]}
        """.formatted(slug));
        String held = admin.member().connect(slug).call("pay", Map.of()).executionId();

        editor.api().post("/approvals/{id}/approve", held).then().body("status", equalTo("pending"));
        editor.api().post("/approvals/{id}/approve", held).then().statusCode(404);
        assertThat(admin.inbox("Bank")).contains("approval_waiting");
        admin.api().post("/approvals/{id}/approve", held).then().body("status", equalTo("approved"));
        eventually(() -> assertThat(bank.callsOf("pay")).hasSize(1));
    }

    @Test
    void anImportUsesNothingThatIsHereUnlessItIsToldTo() {
        String bundle = """
        {"manifest": {"tasks": [{"name": "Gift", "script": "", "access": "organization", "uses": {"accounts": ["Model"]}, "triggers": [{"schedule": "@yearly"}]}]}}""";

        admin.api()
                .body(bundle)
                .post("/manifest/import")
                .then()
                .statusCode(409)
                .body("detail", containsString("the account 'Model'"));
        admin.api()
                .body(bundle)
                .post("/manifest/import?use_existing=true")
                .then()
                .statusCode(200);

        assertThat(admin.get("/tasks/Gift").get("triggers")).isEmpty();
        assertThat(admin.get("/tasks/Gift").get("access").asText()).isEqualTo("private");
    }

    @Test
    void whatIsWrongWithACheckIsNamed() {
        assertThat(admin.refusal("""
        {"guardrails": [{"name": "G", "checks": [{"detect": "pattern", "pattern": "(a"}, {"detect": "rule", "expression": "amount >", "action": "mask"},
          {"detect": "pii", "action": "ask", "on": ["result"], "words": ["a"]}, {"detect": "topics", "topics": ["a"]}]}],
         "servers": [{"name": "S", "slug": "%s", "guardrails": ["Other"]}]}
        """.formatted(slug)))
                .contains(
                        "checks/0/pattern",
                        "checks/1/expression",
                        "checks/1/action",
                        "checks/2/on",
                        "checks/2/words",
                        "needs 'model'",
                        "no guardrail named 'Other'");
    }

    @Test
    void aDatabasesQueriesAreLoggedWithoutTheirLiterals() {
        TestDatabase database = TestDatabase.create();
        admin.apply("""
        {"accounts": [{"name": "Sales", "type": "postgres", "url": "%s"}], "servers": [{"name": "S", "slug": "%s", "sources": [{"account": "Sales"}]}]}
        """.formatted(database.url(), slug));

        admin.connect(slug)
                .call("query", Map.of("sql", "select 'Oslo' /* private */ from generate_series(1, 3)"))
                .text();

        eventually(() ->
                assertThat(admin.get("/accounts/Sales/queries").get("results")).hasSize(1));
        JsonNode query = admin.get("/accounts/Sales/queries").at("/results/0");
        assertThat(query.get("statement").asText().replace(" ", "")).isEqualTo("select?fromgenerate_series(?,?)");
        assertThat(query.path("rows").asInt()).isEqualTo(3);
    }
}
