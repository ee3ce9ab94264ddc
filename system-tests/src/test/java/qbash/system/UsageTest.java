package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import qbash.deploy.Part;

/** What an organization uses, its caps, and how often it hears of a task that keeps failing. */
class UsageTest {
    @Test
    void runsAndTokensAreCountedByTaskAndMemberAndACapRefusesMore() throws IOException {
        try (ScriptedModel model =
                new ScriptedModel(ScriptedModel.Api.OPENAI).says("One.").says("Two.")) {
            Workspace team = model.workspace();
            team.apply("""
                    {"caps": {"monthly_model_tokens": 200, "stored_files_mb": 1},
                     "tasks": [{"name": "Ask", "model": "Model", "access": "organization", "prompt": {"template": "Say it."}}]}""");
            Workspace colleague = team.member("colleague@example.com");
            team.run("Ask").text();
            colleague.run("Ask").text();

            assertThat(team.run("Ask").error()).contains("monthly_model_tokens");
            assertThat(model.requests).hasSize(2);
            team.api()
                    .get("/usage/runs")
                    .then()
                    .body("results.task", contains("Ask"))
                    .body("results[0].runs", is(3))
                    .body("results[0].input_tokens", is(200));
            colleague
                    .api()
                    .get("/usage/runs?by=member")
                    .then()
                    .body("results.member", contains("colleague@example.com"))
                    .body("results[0].runs", is(1));

            team.upload("first", new byte[700_000]);
            team.api()
                    .contentType("application/octet-stream")
                    .body(new byte[700_000])
                    .post("/files?name=second")
                    .then()
                    .body("detail", containsString("stored_files_mb"));
            team.api()
                    .get("/usage/caps")
                    .then()
                    .body("model_tokens_this_month", is(220))
                    .body("stored_file_bytes", is(700_000));
        }
    }

    @Test
    void aTaskThatKeepsFailingSendsOneAlertAndThenASummary() throws IOException {
        try (Website site = new Website()) {
            Workspace team = Workspace.create();
            String id = team.apply("""
                    {"tasks": [{"name": "Fails", "script": "1 / 0", "triggers": [{"schedule": "@yearly"}], "on_failure": [{"webhook": "%s"}]}]}""".formatted(site.url("/all")))
                    .at("/changes/0/id")
                    .asText();
            for (int failures = 1; failures <= 3; failures++) {
                int expected = failures;
                team.tick("Fails");
                eventually(() -> assertThat(
                                team.get("/runs?task=Fails&status=error").get("results"))
                        .hasSize(expected));
            }
            team.installation()
                    .stores()
                    .sql(Part.REGISTRY, "update alert_summary set due_at = now() where task_id = '%s'".formatted(id));

            eventually(() -> assertThat(site.bodiesAt("/all")).hasSize(2));
            assertThat(json(site.bodiesAt("/all").getLast()).get("count").asInt())
                    .isEqualTo(2);
        }
    }
}
