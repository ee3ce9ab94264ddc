package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import qbash.contracts.json.Json;
import qbash.contracts.operation.ToolResults;
import qbash.deploy.Part;
import qbash.system.deployment.LoopbackDeployment;
import qbash.testing.MockUpstream;
import qbash.testing.mcp.McpServer;

/** Each limit at its default, just under and far over. A local service ends if it runs out of its heap. */
@Tag("local")
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) // it only ends a hang
class DefaultLimitsTest {
    private static final int MEBIBYTE = 1 << 20;
    /** More than any service's heap. */
    private static final int FAR_MEBIBYTES = 1024;
    /** Room for what goes around a value. */
    private static final int MARGIN = 1024;

    private static final byte[] SPACES = " ".repeat(MEBIBYTE).getBytes(UTF_8);
    private static final String PING = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\", \"params\": %s}";

    private final Installation qbash = SharedInstallation.get();
    private final List<Long> services = qbash.servicePids();
    private final MockUpstream upstream = new MockUpstream();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    DefaultLimitsTest() throws IOException {}

    @AfterEach
    void everyPartIsStillThere() throws IOException, InterruptedException {
        upstream.close();
        http.shutdownNow();
        for (Part part : Part.values()) {
            assertThat(((LoopbackDeployment) qbash.deployment).stack.isReady(part))
                    .as("whether %s is ready", part)
                    .isTrue();
        }
        assertThat(qbash.servicePids()).isEqualTo(services);
    }

    @Test
    void aRequestsSizeAndNesting() throws IOException {
        McpServer server = new Scenario("").serve();
        String api = qbash.url() + "/api/v1/manifest/apply?dry_run=true";
        String key = qbash.keyOf(null);
        String padding = " ".repeat(10 * MEBIBYTE - MARGIN);

        assertThat(post(server.url(), server.token(), PING.formatted("{}" + padding))
                        .join())
                .startsWith("200");
        assertThat(post(api, key, "{}" + padding).join()).startsWith("200");
        assertThat(post(server.url(), server.token(), PING.formatted(nested(99)))
                        .join())
                .startsWith("200");

        assertThat(List.of(flood(server.url(), server.token()), flood(api, key)))
                .allSatisfy(answer -> assertThat(answer).startsWith("413").contains("10 MiB"));
        assertThat(List.of(post(server.url(), server.token(), nested(1_000_000)), post(api, key, nested(1_000_000))))
                .allSatisfy(
                        answer -> assertThat(answer.join()).startsWith("400").contains("(100"));
    }

    @Test
    void toolsOnAServer() {
        listTools(1_980);
        Scenario scenario = new Scenario("").account(upstream.url(), Map.of());
        assertThat(scenario.serve().toolNames()).hasSizeBetween(1_990, 2_000);

        List<?> sources = Stream.generate(
                        () -> new Scenario("").account(upstream.url(), Map.of()).apply())
                .limit(5)
                .map(account -> Map.of("account", account))
                .toList();
        qbash.admin()
                .api()
                .body(Map.of("sources", sources))
                .patch("/servers/" + scenario.slug)
                .then()
                .statusCode(400)
                .body(containsString("2000"));
    }

    @Test
    void callsASecond() {
        McpServer server = new Scenario("").serve();
        String call = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/call\", \"params\": {\"name\": \"none\"}}";

        assertThat(burst(server, call, 500)).allMatch(answer -> answer.startsWith("200"));
        eventually(() -> assertThat(burst(server, call, 1_000))
                .anyMatch(answer ->
                        answer.startsWith("429") && answer.contains("100 calls a second, with bursts of 500")));
    }

    @Test
    void anUpstreamsResult() {
        String large = "x".repeat(16 * MEBIBYTE - MARGIN);
        upstream.tool("under", true, call -> call.result(ToolResults.text(large)))
                .tool("over", true, call -> pour(call.http(), "", FAR_MEBIBYTES));
        McpServer server = new Scenario("").account(upstream.url(), Map.of()).serve();

        assertThat(server.call("under", Map.of()).text().length()).isEqualTo(large.length());
        assertThat(server.call("over", Map.of()).error()).contains("16 MiB");
    }

    @Test
    void aTasksOutput() {
        assertThat(run("qbash.output('x' * ((16 << 20) - 1024))").text()).hasSize(30_000);
        assertThat(run("qbash.output('x' * (100 << 20))").error()).contains("16 MiB");
    }

    @Test
    void aDocument() {
        McpServer server = new Scenario("").serve();
        String content = "word ".repeat(MEBIBYTE - 1);

        String id = server.call("memories_create", Map.of("name", "under", "content", content))
                .value()
                .get("memory_id")
                .asText();

        assertThat(server.call("memories_append", Map.of("memory_id", id, "content", content))
                        .error())
                .contains("5 MiB");
        assertThat(server.call(
                                "memories_create",
                                Map.of("name", "over", "content", content + content.substring(MARGIN)))
                        .error())
                .contains("5 MiB");
    }

    @Test
    void aFile() throws IOException {
        String id = qbash.admin().upload("under", new byte[100 * MEBIBYTE]);

        assertThat(qbash.admin().get("/files/" + id).get("size").asInt()).isEqualTo(100 * MEBIBYTE);
        assertThat(flood(qbash.url() + "/api/v1/files?name=over", qbash.keyOf(null)))
                .startsWith("413")
                .contains("100 MiB");
    }

    @Test
    void anOpenApiDescription() {
        String description = """
                {"openapi": "3.0.0", "info": {"title": "T", "version": "1"},
                 "paths": {"/a": {"get": {"operationId": "read_a", "responses": {}}}}}""";
        upstream.serve("/under", exchange -> pour(exchange, description, 99));
        upstream.serve("/over", exchange -> pour(exchange, description, FAR_MEBIBYTES));

        assertThat(describedAt("/under")).contains("read_a");
        assertThat(describedAt("/over")).contains("100 MiB");
    }

    @Test
    void aRunsMemoryAndScratch() {
        String write =
                "import time\nfor n in range(%d): open(str(n), 'wb').write(bytes(1 << 20))\ntime.sleep(0.3); qbash.output(n + 1)";

        assertThat(run("qbash.output(len(b'x' * (470 << 20)) >> 20)").text()).isEqualTo("470");
        assertThat(run("kept = [b'x' * (1 << 20) for _ in range(1 << 16)]").error())
                .contains("512 MiB");
        assertThat(run(write.formatted(255)).text()).isEqualTo("255");
        assertThat(run(write.formatted(8 * FAR_MEBIBYTES)).error()).contains("256 MiB");
    }

    @Test
    void aRunsLog() {
        List<String> under = log("print('x' * (16 << 10))\nfor n in range(9_999): print(n)");
        List<String> over = log("print('x' * (100 << 20))\nfor n in range(200_000): print(n)");

        assertThat(under).hasSize(10_000).startsWith("x".repeat(16 << 10)).endsWith("9998");
        assertThat(over).hasSize(10_001);
        assertThat(over.getFirst().length()).isLessThan(17 << 10);
        assertThat(over.getLast()).contains("10000");
    }

    @Test
    void nestedRuns() {
        Scenario scenario = new Scenario(
                        "left = qbash.inputs['left']\nqbash.output(left and 1 + qbash.tasks.run(NAME, {'left': left - 1}))")
                .taskWith("inputs", "[{\"name\": \"left\", \"type\": \"number\"}]");
        McpServer server = scenario.using("tasks", scenario.slug).serve();

        assertThat(server.call("work", Map.of("left", 8)).text()).isEqualTo("8");
        assertThat(server.call("work", Map.of("left", 1_000_000)).error()).contains("only 8 deep");
    }

    @Test
    @Tag("load")
    void queuedRuns() {
        String key = qbash.admin()
                .api()
                .body(Map.of("name", "Queue"))
                .post("/organizations")
                .path("token");
        Map<String, ?> task = Map.of("name", "slow", "script", "import time; time.sleep(600)", "concurrency", 1);
        String taskId = qbash.api(key).body(task).post("/tasks").path("id");
        String first = qbash.api(key).body("{}").post("/tasks/slow/runs").path("execution_id");
        eventually(() -> qbash.api(key).get("/runs/" + first).then().body(containsString("running")));
        qbash.stores().sql(Part.REGISTRY, """
                insert into run overriding system value select (jsonb_populate_record(run, jsonb_build_object('id', gen_random_uuid(),
                        'status', 'QUEUED', 'due_at', null, 'token_hash', null, 'lease_expires_at', null))).*
                    from run, generate_series(1, 49990) where id = '%1$s'
                """.formatted(first), "INSERT 0 49990");
        List<String> answers = new ArrayList<>();
        try {
            eventually(() -> {
                answers.add(
                        post(qbash.url() + "/api/v1/tasks/slow/runs", key, "{}").join());
                assertThat(answers.getLast()).startsWith("429").contains("queued runs", "limit of 100000");
            });
            assertThat(answers.subList(0, 10)).allMatch(answer -> answer.startsWith("202"));
        } finally {
            long accepted =
                    answers.stream().filter(answer -> answer.startsWith("202")).count();
            qbash.stores()
                    .sql(
                            Part.REGISTRY,
                            "delete from run where task_id = '%s' and id <> '%s'".formatted(taskId, first),
                            "DELETE " + (49_990 + accepted));
            qbash.api(key).post("/runs/%s/stop".formatted(first)).then().statusCode(200);
        }
    }

    private McpServer.Result run(String script) {
        return new Scenario(script).waiting(300).serve().call("work", Map.of());
    }

    private List<String> log(String script) {
        String id = qbash.admin().startRun(new Scenario(script).apply(), Map.of());
        assertThat(qbash.admin().ended(id).get("status").asText()).isEqualTo("success");
        eventually(() -> assertThat(qbash.admin()
                        .get("/runs/%s/logs".formatted(id))
                        .get("complete")
                        .asBoolean())
                .isTrue());
        return qbash.admin()
                .get("/runs/%s/logs".formatted(id))
                .get("lines")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    private void listTools(int count) {
        ObjectNode list = Json.object();
        IntStream.range(0, count)
                .forEach(number -> list.withArrayProperty("tools")
                        .addObject()
                        .put("name", "tool" + number)
                        .putObject("inputSchema")
                        .put("type", "object"));
        upstream.method("tools/list", call -> call.result(list));
    }

    private String describedAt(String path) {
        String origin = "http://127.0.0.1:" + upstream.port();
        return qbash.admin()
                .api()
                .body(Map.of(
                        "name",
                        "Described " + path,
                        "type",
                        "http",
                        "url",
                        origin,
                        "openapi",
                        Map.of("url", origin + path)))
                .post("/accounts")
                .asString();
    }

    /** Until it is all sent, or the reader hangs up. */
    private static void pour(HttpExchange exchange, String start, int mebibytes) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(start.getBytes(UTF_8));
            writeSpaces(exchange.getResponseBody(), mebibytes);
        }
    }

    private static String nested(int levels) {
        return "{\"a\":".repeat(levels) + "0" + "}".repeat(levels);
    }

    private List<String> burst(McpServer server, String body, int count) {
        return Stream.generate(() -> post(server.url(), server.token(), body))
                .limit(count)
                .gather(Gatherers.windowFixed(50))
                .flatMap(some -> some.stream().map(CompletableFuture::join))
                .toList();
    }

    /** With no length, so that it cannot be refused unread. Java's own client would read no reply before it had sent all. */
    private static String flood(String url, String token) throws IOException {
        URI address = URI.create(url);
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            OutputStream out = socket.getOutputStream();
            out.write(
                    "POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n"
                            .formatted(
                                    url.substring(url.indexOf(address.getPath())),
                                    address.getAuthority(),
                                    token,
                                    FAR_MEBIBYTES * MEBIBYTE)
                            .getBytes(UTF_8));
            Thread.startVirtualThread(new FutureTask<>(() -> writeSpaces(out, FAR_MEBIBYTES)));
            return new Scanner(socket.getInputStream(), UTF_8)
                    .skip("HTTP/1.1 ")
                    .useDelimiter("}")
                    .next();
        }
    }

    private static OutputStream writeSpaces(OutputStream out, int mebibytes) throws IOException {
        for (int sent = 0; sent < mebibytes; sent++) {
            out.write(SPACES);
        }
        return out;
    }

    private CompletableFuture<String> post(String url, String token, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .headers("Authorization", "Bearer " + token, "Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> response.statusCode() + " " + response.body());
    }
}
