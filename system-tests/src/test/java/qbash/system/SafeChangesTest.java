package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hamcrest.Matchers;
import org.junit.jupiter.api.Test;
import qbash.contracts.json.Json;

/** Changing a task that has callers. */
class SafeChangesTest {
    private static final String TESTS = """
            import qbash.testing
            def test_it():
                assert qbash.testing.Mock().run(id="a").output.endswith(" a")
            """;

    private final Workspace team = Workspace.create();
    private final String slug = "s" + UUID.randomUUID();

    private static String script(String greeting) {
        return "import qbash\nqbash.output('%s ' + qbash.inputs['id'])".formatted(greeting);
    }

    private ObjectNode manifest(String script) {
        ObjectNode manifest = (ObjectNode) json("""
                {"tasks": [{"name": "greet", "inputs": [{"name": "id"}]}],
                 "servers": [{"name": "S", "slug": "%s", "sources": [{"task": "greet"}]}]}""".formatted(slug));
        manifest.withObject("/tasks/0").put("script", script).put("tests", TESTS);
        return manifest;
    }

    @Test
    void underSteadyCallsABrokenEditIsSavedTestedFixedAndPublishedAndNoCallerSeesAnError() {
        String id = team.apply(manifest(script("hello"))).at("/changes/0/id").asText();
        SteadyClient callers = new SteadyClient(team.connect(slug), "greet", call -> Map.of("id", call));
        try (callers) {
            team.api()
                    .body(Json.bytes(manifest("1 / 0")))
                    .post("/manifest/apply")
                    .then()
                    .statusCode(422)
                    .body("code", is("tests_failed"))
                    .body("errors[0].detail", containsString("ZeroDivisionError"));
            assertThat(team.call("save_task", "task_id", id, "script", "import qbash\nqbash.output('wrong')")
                            .error())
                    .contains("kept as a draft", "test_it");
            assertThat(team.call("publish_task", "task_id", id).error()).contains("test_it");
            assertThat(team.get("/tasks/greet").get("revision").asInt()).isEqualTo(1);

            team.call("save_task", "task_id", id, "script", script("welcome"), "draft", true)
                    .text();
            String preview = team.api()
                    .body("{\"inputs\": {\"id\": \"me\"}}")
                    .post("/tasks/greet/previews")
                    .path("execution_id");
            assertThat(team.ended(preview).get("output").asText()).isEqualTo("welcome me");
            assertThat(team.call("read_task", "task_id", id)
                            .value()
                            .get("draft_diff")
                            .asText())
                    .contains("-qbash.output('hello", "+qbash.output('welcome");
            assertThat(callers.answered.values()).isNotEmpty().allMatch(answer -> answer.startsWith("hello"));

            team.call("publish_task", "task_id", id).text();
            eventually(() -> assertThat(callers.answered.values()).anyMatch(answer -> answer.startsWith("welcome")));
        }
        assertThat(callers.failures).isEmpty();
        assertThat(team.get("/tasks/greet").has("draft_revision")).isFalse();
    }

    @Test
    void aRevisionIsPinnedARunIsRepeatedAndGoingBackIsOneStep() {
        String id = team.apply(manifest(script("hello"))).at("/changes/0/id").asText();
        String first = team.startRun("greet", Map.of("id", "you"));
        team.api()
                .body(Map.of("script", "import qbash\nqbash.output('untested')"))
                .patch("/tasks/greet?skip_tests=true")
                .then()
                .body("revision", is(2));

        String pinned = team.call("run_task", "task_id", id, "inputs", Map.of("id", "me"), "revision", 1)
                .executionId();
        assertThat(team.result(pinned).text()).isEqualTo("hello me");
        assertThat(team.ended(team.api().post("/runs/{id}/rerun", first).path("execution_id"))
                        .get("output")
                        .asText())
                .isEqualTo("untested");

        team.api().post("/tasks/greet/rollback").then().body("revision", is(3));
        assertThat(team.result(team.call("run_task", "rerun_of", first).executionId())
                        .text())
                .isEqualTo("hello you");
    }

    @Test
    void aCallerCanPinNoDraft() {
        ObjectNode shared = manifest(script("hello"));
        shared.withObject("/tasks/0").put("access", "organization");
        team.apply(shared);
        team.api()
                .body(Map.of("script", script("secret")))
                .patch("/tasks/greet?draft=true")
                .then()
                .body("draft_revision", is(2));
        Workspace caller = team.member();

        assertThat(caller.api().get("/tasks/greet").asString()).doesNotContain("secret");
        caller.api()
                .body("{\"revision\": 2}")
                .post("/tasks/greet/runs")
                .then()
                .statusCode(Matchers.oneOf(400, 403, 404));
    }

    @Test
    void saveTaskSetsFailureRoutesAndClearsThem() {
        String id = team.apply(manifest(script("hello"))).at("/changes/0/id").asText();

        team.call("save_task", "task_id", id, "on_failure", List.of(Map.of("webhook", "https://alerts.example/a")))
                .text();
        assertThat(team.get("/tasks/greet").get("on_failure")).hasSize(1);
        team.call("save_task", "task_id", id, "clear", List.of("on_failure", "tests"))
                .text();

        assertThat(team.get("/tasks/greet").path("on_failure")).isEmpty();
        assertThat(team.get("/tasks/greet").has("tests")).isFalse();
    }
}
