package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import qbash.testing.mcp.McpServer;

/** A task's whole life, told through nothing but the official TypeScript client at the official server. */
class OfficialStoryTest {
    private static final String SCRIPT = """
            import qbash

            with qbash.step("read"):
                price = float(qbash.memories.get("price")["content"])
            total = price * qbash.inputs["count"]
            qbash.memories.store(f"order of {qbash.inputs['count']}", str(total))
            qbash.output({"total": total})
            """;
    private static final String TESTS = """
            import qbash.testing

            def test_it_multiplies():
                task = qbash.testing.Mock()
                task.folder("Shop", {"price": "2.5"})
                assert task.run(count=2).output == {"total": 5}
            """;

    private Workspace person;

    @Test
    void buildTestPreviewRunScheduleBreakAndFindTheFailingStep() throws IOException {
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.Api.ANTHROPIC)) {
            person = model.workspace();
            call("memories_create_folder", "name", "Shop").text();
            call("memories_create", "folder", "Shop", "name", "price", "content", "4")
                    .text();

            model.calls("list_memory_folders")
                    .calls(
                            "write_task",
                            "script",
                            SCRIPT,
                            "tests",
                            TESTS,
                            "inputs",
                            json("[{\"name\": \"count\", \"type\": \"number\", \"default\": 1}]"),
                            "uses",
                            Map.of("folders", List.of("Shop")))
                    .says("It prices an order.");
            JsonNode built = call("build_task", "name", "Order", "description", "Price an order from the Shop folder.")
                    .value();
            assertThat(built.get("status").asText()).as(built.toString()).isEqualTo("success");
            String task = built.get("task_id").asText();

            assertThat(call("run_tests", "task_id", task)
                            .value()
                            .at("/output/passed")
                            .asInt())
                    .isEqualTo(1);

            JsonNode preview = call("preview_task", "task_id", task, "inputs", Map.of("count", 3))
                    .value();
            assertThat(preview.at("/output/total").asInt()).isEqualTo(12);
            assertThat(preview.at("/blocked/writes/0/name").asText()).isEqualTo("memories_create on Shop");
            assertThat(call("memories_list_all", "folder", "Shop").value().get("results"))
                    .hasSize(1);

            String run = call("run_task", "id_or_slug", "Order", "inputs", Map.of("count", 3))
                    .executionId();
            assertThat(call("get_task_result", "execution_id", run).text()).isEqualTo("{\"total\":12.0}");
            assertThat(call("memories_get", "folder", "Shop", "name", "order of 3")
                            .value()
                            .get("content")
                            .asText())
                    .isEqualTo("12.0");

            model.calls("write_task", "triggers", List.of(Map.of("schedule", "0 9 29 2 *")))
                    .says("It runs on leap days.");
            assertThat(call("revise_task", "task_id", task, "message", "Run it at nine on leap days.")
                            .value()
                            .get("status")
                            .asText())
                    .isEqualTo("success");
            assertThat(call("read_task", "task_id", task)
                            .value()
                            .get("trigger_states")
                            .toString())
                    .contains("-02-29T09:00:00Z");

            assertThat(call("save_task", "task_id", task, "script", SCRIPT.replace("\"price\"", "\"cost\""))
                            .error())
                    .contains("kept as a draft");
            assertThat(call("publish_task", "task_id", task, "skip_tests", true)
                            .value()
                            .get("revision")
                            .asInt())
                    .isEqualTo(2);
            assertThat(call(
                                    "get_task_result",
                                    "execution_id",
                                    call("run_task", "id_or_slug", task).executionId())
                            .error())
                    .contains("cost");

            JsonNode log = call("get_task_log", "task_id", task, "run", "latest_failed")
                    .value();
            assertThat(log.at("/error/line").asInt()).isEqualTo(4);
            assertThat(log.get("steps").findValuesAsText("name")).containsExactly("read", "memories_get");
            JsonNode step = call(
                            "get_task_log_steps",
                            "task_id",
                            task,
                            "run",
                            "latest_failed",
                            "status",
                            "error",
                            "from_order",
                            log.at("/steps/1/order"))
                    .value()
                    .at("/steps/0");
            assertThat(step.at("/inputs/name").asText()).isEqualTo("cost");
            assertThat(step.get("error").asText()).contains("no document named 'cost'");
            assertThat(call("list_task_runs", "task_id", task).value().findValuesAsText("status"))
                    .containsExactly("error", "success");
        }
    }

    private McpServer.Result call(String tool, Object... arguments) {
        return OfficialClient.call(
                        person.at("/mcp"), List.of(Map.of("name", tool, "arguments", Workspace.arguments(arguments))))
                .getFirst();
    }
}
