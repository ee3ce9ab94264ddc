package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import qbash.contracts.packages.Preset;
import qbash.contracts.service.Service;
import qbash.deploy.Part;
import qbash.system.deployment.Replica;
import qbash.testing.mcp.McpServer;

/** Runners that die, freeze, fill up and drain. The installation's own is stopped, so each test knows who has its runs. */
class RecoveryTest {
    private static final Map<String, Object> NONE = Map.of();
    private static final Installation QBASH = SharedInstallation.get();

    private final Website upstream = new Website();
    private final List<Replica> runners = new ArrayList<>();

    RecoveryTest() throws IOException {}

    @BeforeAll
    static void stopTheUsualRunner() {
        QBASH.deployment.stop(Part.TASK_RUNNER);
    }

    @AfterEach
    void stopTheRunners() {
        runners.forEach(Replica::close);
        upstream.close();
    }

    @AfterAll
    static void repair() {
        QBASH.up();
    }

    @Test
    void aKilledRunnersRunsAreRepeatedOnlyIfTheyWroteNothing() {
        Replica doomed = runner(Map.of());
        McpServer reader = serve("print('begun')\n" + Scenario.AWAIT_RELEASE + "qbash.output('done')");
        McpServer writer = serve(
                "qbash.memories.list_all(); import urllib.request; urllib.request.urlopen('%s', b''); print('begun')\n"
                                .formatted(upstream.url("/"))
                        + Scenario.AWAIT_RELEASE);
        String reading = begin(reader);
        String writing = begin(writer);
        eventually(() -> QBASH.admin()
                .api()
                .get("/runs/{id}/steps", writing)
                .then()
                .body("results[1].status", equalTo("success")));

        doomed.signal("KILL");
        doomed.finish();
        runner(Map.of());
        Scenario.release(reader);

        assertThat(reader.outcome(reading).text()).isEqualTo("done");
        eventually(() -> assertThat(reader.lines(reading))
                .containsExactly("begun", "The run lost its runner, and starts again as attempt 2.", "begun"));
        assertThat(writer.outcome(writing).error()).contains("step 2 (POST on " + upstream.host(), "had succeeded");
        assertThat(upstream.requests).hasSize(1);
    }

    @Test
    void aRunnerKilledJustAfterReportingLeavesOneSuccess() throws IOException {
        HttpServer between = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        between.createContext("/", http -> {
            try (http) {
                Response reply = given().header(
                                Service.KEY_HEADER, http.getRequestHeaders().getFirst(Service.KEY_HEADER))
                        .contentType("application/json")
                        .body(http.getRequestBody().readAllBytes())
                        .post(QBASH.deployment.internalUrl(Part.REGISTRY) + http.getRequestURI());
                if (http.getRequestURI().getPath().endsWith("/finish")) {
                    runners.getFirst().signal("KILL");
                    return;
                }
                http.sendResponseHeaders(reply.statusCode(), reply.statusCode() == 204 ? -1 : 0);
                http.getResponseBody().write(reply.asByteArray());
            }
        });
        between.start();
        Replica doomed = runner(Map.of(
                "qbash.services.urls.registry",
                "http://127.0.0.1:" + between.getAddress().getPort()));
        McpServer server = serve("write(); qbash.output('done')");
        String id = server.call("work", NONE).executionId();
        assertThat(doomed.finish()).isEqualTo(137);
        between.stop(0);

        runner(Map.of());
        McpServer later = serve("qbash.output('later')");
        assertThat(later.outcome(later.call("work", NONE).executionId()).text()).isEqualTo("later");

        QBASH.admin()
                .api()
                .get("/runs/" + id)
                .then()
                .body("status", equalTo("success"), "output", equalTo("done"), "attempts", equalTo(1));
        assertThat(upstream.requests).hasSize(1);
    }

    @Test
    void aRunnerFrozenPastItsLeaseCanNeitherWriteNorFinish() {
        Replica frozen = runner(Map.of());
        // The first attempts are left with a write and a result in their pipes, for the runner to find when it wakes.
        String held = """
                import os, signal, time
                go = []
                signal.signal(signal.SIGUSR1, lambda *_: go.append(1))
                print("begun")
                WHO = "fresh" if qbash.memories.search("released", exact=True) else "stale"
                if WHO == "stale":
                    print(os.getpid())
                    while not go:
                        time.sleep(0.05)
                """;
        List<McpServer> servers =
                List.of(serve(held + "write(WHO); qbash.output(WHO)"), serve(held + "qbash.output(WHO)"));
        List<String> ids = servers.stream()
                .map(server -> server.call("work", NONE).executionId())
                .toList();
        IntStream.range(0, 2)
                .forEach(index -> eventually(() ->
                        assertThat(servers.get(index).lines(ids.get(index))).hasSize(2)));

        frozen.signal("STOP");
        for (int index = 0; index < 2; index++) {
            String id = ids.get(index);
            frozen.signalChild(Long.parseLong(servers.get(index).lines(id).getLast()), "USR1");
            eventually(() -> assertThat(
                            QBASH.admin().get("/runs/" + id).get("status").asText())
                    .isEqualTo("awaiting_retry"));
        }
        servers.forEach(Scenario::release);
        frozen.signal("CONT");

        for (String id : ids) {
            assertThat(QBASH.admin().ended(id).get("output").asText()).isEqualTo("fresh");
            eventually(() -> assertThat(frozen.log()).contains("runId=" + id + ", number=1] was not accepted"));
        }
        assertThat(upstream.bodiesAt("/")).containsExactly("fresh");
    }

    @Test
    void shortRunsGoPastAFullRunnerWhichThenDrains() {
        Replica full = runner(Map.of("qbash.runner.slots", "2", "qbash.runner.drain-time", "5m"));
        String child = new Scenario("qbash.output('child')").apply();
        McpServer slow = new Scenario("print('begun')\n" + Scenario.AWAIT_RELEASE
                        + "qbash.output(qbash.tasks.run('%s'))".formatted(child))
                .using("tasks", child)
                .waiting(0)
                .serve();
        List<String> slowIds = List.of(begin(slow), begin(slow));
        runner(Map.of("qbash.runner.slots", "1"));
        McpServer quick = serve("import os; qbash.output(os.getppid())");

        full.signal("TERM");
        List<String> quickIds = Stream.generate(() -> quick.call("work", NONE).executionId())
                .limit(12)
                .toList();

        assertThat(quickIds.stream().map(id -> quick.outcome(id).text()).distinct())
                .hasSize(1);
        assertThat(full.isAlive()).isTrue();
        Scenario.release(slow);
        full.finish();
        for (String id : slowIds) {
            QBASH.admin().api().get("/runs/" + id).then().body("output", equalTo("child"), "attempts", equalTo(1));
        }
    }

    /** With the official client. The runner is killed in the second step of the second turn, after the first has written. */
    @Test
    void anAgentIsBuiltTalkedToAcrossACrashExportedAndImported() throws IOException {
        Replica doomed = runner(Map.of());
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.Api.OPENAI)) {
            Workspace owner = model.workspace();
            owner.apply("{\"folders\": [{\"name\": \"Ledger\"}]}");
            McpServer building = owner.at(Preset.BUILDING.path());
            McpServer running = owner.at(Preset.RUNNING.path());
            OfficialClient.call(building, json("""
        [{"name": "create_guardrail", "arguments": {"name": "No addresses", "checks": [{"detect": "pii", "action": "mask"}]}},
         {"name": "save_task", "arguments": {"name": "Clerk", "model": "Model", "guardrails": ["No addresses"], "uses": {"folders": ["Ledger"]},
           "agent": {"instructions": "Keep the books.", "memory": true,
                     "plan": [{"instructions": "Note it.", "tools": ["Ledger", "remember"]}, {"instructions": "Answer."}]}}}]
        """)).forEach(McpServer.Result::text);
            model.calls("remember", "note", "Likes brevity.").says("Noted.").says("Hello.");
            String first = talk(running, Map.of("message", "Be brief. I am at me@example.com."));
            String conversation = owner.ended(first).get("conversation_id").asText();

            model.calls("memories_create", "name", "Today", "content", "40 coins")
                    .says("Written.")
                    .hangs();
            String second = talk(running, Map.of("message", "Note 40 coins.", "conversation_id", conversation));
            eventually(() -> assertThat(model.requests).hasSize(6));
            model.says("Done.");
            doomed.signal("KILL");
            doomed.finish();
            runner(Map.of());

            assertThat(owner.ended(second).path("output").asText()).isEqualTo("Done.");
            assertThat(model.requests).hasSize(7);
            assertThat(model.requests.getLast().toString()).contains("I am at [email].", "Likes brevity.", "Written.");
            assertThat(owner.get("/folders/Ledger/documents").findValuesAsText("version"))
                    .containsExactly("1");

            JsonNode export = OfficialClient.call(
                            building, json("[{\"name\": \"export_task\", \"arguments\": {\"task_id\": \"Clerk\"}}]"))
                    .getFirst()
                    .value();
            assertThat(export.toString()).doesNotContain(ScriptedModel.KEY, "brevity");
            Workspace other = Workspace.create();
            Map<String, ?> importing = Map.of("name", "import_task", "arguments", Map.of("export", export));
            List<McpServer.Result> imports =
                    OfficialClient.call(other.at(Preset.BUILDING.path()), List.of(importing, importing));
            assertThat(imports.getFirst().value().get("documents").asInt()).isEqualTo(1);
            assertThat(imports.getLast().error()).contains("the task 'Clerk'", "use_existing");
            assertThat(other.get("/accounts/Model").get("state").asText()).isEqualTo("not_initialized");
            assertThat(other.get("/tasks/Clerk").<ObjectNode>deepCopy().retain("agent", "guardrails"))
                    .isEqualTo(owner.get("/tasks/Clerk").<ObjectNode>deepCopy().retain("agent", "guardrails"));
        }
    }

    @Test
    void anAppsBuildGoesOnOnAnotherRunner() throws IOException {
        Replica doomed = runner(Map.of());
        try (ScriptedModel model = new ScriptedModel(ScriptedModel.Api.OPENAI)) {
            Workspace owner = model.workspace();
            owner.apply("{\"apps\": [{\"name\": \"Board\", \"html\": \"first\"}]}");
            model.calls("write_app", "html", "second").hangs();
            String run = owner.at(Preset.APPS.path())
                    .call("revise_app", Map.of("app", "Board", "message", "Change it."))
                    .executionId();
            eventually(() -> assertThat(model.requests).hasSize(2));
            model.says("Done.");

            doomed.signal("KILL");
            doomed.finish();
            runner(Map.of());

            assertThat(owner.ended(run).get("status").asText()).isEqualTo("success");
            assertThat(owner.get("/apps/Board").at("/draft/html").asText()).isEqualTo("second");
        }
    }

    private static String talk(McpServer running, Map<String, ?> inputs) {
        return OfficialClient.call(
                        running,
                        List.of(Map.of("name", "run_task", "arguments", Map.of("task_id", "Clerk", "inputs", inputs))))
                .getFirst()
                .executionId();
    }

    private Replica runner(Map<String, String> overrides) {
        runners.add(QBASH.startReplica(Part.TASK_RUNNER, overrides));
        return runners.getLast();
    }

    private McpServer serve(String script) {
        return new Scenario("def write(text=''): qbash.http.request('POST', '%s', data=text)\n%s"
                        .formatted(upstream.url("/"), script))
                .using("hosts", upstream.host())
                .waiting(0)
                .serve();
    }

    private static String begin(McpServer server) {
        String id = server.call("work", NONE).executionId();
        eventually(() -> assertThat(server.lines(id)).containsExactly("begun"));
        return id;
    }
}
