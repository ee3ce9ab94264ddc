package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import qbash.contracts.json.Json;
import qbash.contracts.operation.ToolResults;
import qbash.deploy.Build;
import qbash.testing.Damage;
import qbash.testing.MockUpstream;
import qbash.testing.mcp.McpServer;
import qbash.testing.mcp.ModernClient;

/** Whatever is sent gets an answer, and none that blames the platform. {@code -Dqbash.fuzz.scale=10} sends ten times as much. */
class DamagedInputTest {
    private static final int SEED = Integer.getInteger("qbash.fuzz.seed", 1);
    private static final int SCALE = Integer.getInteger("qbash.fuzz.scale", 1);
    private static final int MAX_FAULTS = 10;
    /** It only ends a hang. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    /** How the platform words a fault of its own, in a status or in a tool's result. */
    private static final String OUR_FAULT = "Something went wrong inside qbash";

    private final Installation qbash = SharedInstallation.get();
    private final Damage damage = new Damage(SEED);
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final MockUpstream upstream =
            new MockUpstream().tool("echo", true, call -> call.result(ToolResults.json(call.arguments())));
    private final Set<Integer> statuses = new TreeSet<>();
    private final List<String> faults = new ArrayList<>();

    DamagedInputTest() throws IOException {}

    @AfterEach
    void stop() {
        http.shutdownNow();
        upstream.close();
    }

    @Test
    void atTheJsonRpcEndpoint() throws IOException, InterruptedException {
        Scenario scenario = new Scenario("qbash.output(qbash.inputs)")
                .taskWith("inputs", "[{\"name\": \"n\", \"type\": \"number\"}, {\"name\": \"j\", \"type\": \"json\"}]")
                .account(upstream.url(), Map.of());
        McpServer server = scenario.serve();
        String document = server.call("memories_create", Map.of("name", "first", "content", "One. Two."))
                .value()
                .get("memory_id")
                .asText();
        String run = qbash.admin().startRun(scenario.slug, Map.of());
        List<JsonNode> requests = json(resource("requests.json")
                        .replace("DOCUMENT", document)
                        .replace("RUN", run))
                .valueStream()
                .toList();

        for (int round = 0; round < 2_000 * SCALE && faults.size() < MAX_FAULTS; round++) {
            JsonNode sound = damage.anyOf(requests);
            Map<String, ?> parameters = Json.MAPPER.convertValue(sound.get("params"), new TypeReference<>() {});
            ModernClient.Request modern =
                    new ModernClient(server).request(sound.get("method").asText(), parameters);
            switch (round % 5) {
                case 0 -> send(server.url(), server.token(), modern.headers(), damage.toBytesOf(modern.body()));
                case 1 ->
                    send(
                            server.url(),
                            server.token(),
                            Map.of(),
                            damage.toBytesOf(Json.tree(List.of(legacy(sound), legacy(damage.anyOf(requests))))));
                default -> send(server.url(), server.token(), Map.of(), damage.toBytesOf(legacy(sound)));
            }
        }

        assertThat(faults).isEmpty();
        assertThat(statuses).contains(200, 202, 400).doesNotContain(429);
        assertThat(upstream.callsOf("echo")).isNotEmpty();
    }

    @Test
    void inAManifest() throws IOException, InterruptedException {
        String key = qbash.keyOf(null);
        JsonNode sound = json(resource("manifest.json").replace("UPSTREAM", upstream.url()));
        // A dry run does all that a real one does to the database, and contacts nobody.
        String url = qbash.url() + "/api/v1/manifest/apply?dry_run=true";
        send(url, key, Map.of(), Json.bytes(sound));
        assertThat(statuses).containsExactly(200);

        for (int round = 0; round < 1_000 * SCALE && faults.size() < MAX_FAULTS; round++) {
            send(url, key, Map.of(), damage.toBytesOf(sound));
        }

        assertThat(faults).isEmpty();
        assertThat(statuses).containsExactly(200, 400, 422);
    }

    @Test
    @Tag("load")
    void fromSchemathesis() {
        String key = keyOfNewOrganization();
        List<String> command = List.of(
                Build.current().folder().resolve("python/bin/schemathesis").toString(),
                "--config-file=system-tests/clients/fuzz/schemathesis.toml",
                "run",
                qbash.url() + "/api/v1/openapi.json",
                "--url=" + qbash.url() + "/api/v1",
                "--header=x-platform-key: " + key,
                "--seed=" + SEED,
                "--max-examples=" + 5 * SCALE,
                "--phases=" + (SCALE > 1 ? "examples,coverage,fuzzing,stateful" : "examples,fuzzing"));
        String ownId = qbash.api(key).get("/tokens").path("results[0].id");

        String report = new Program(command, Map.of("UPSTREAM", upstream.url(), "OWN_TOKEN_ID", ownId), "")
                .finish()
                .succeeded()
                .out();

        System.out.println(report.substring(report.indexOf("SUMMARY")));
        // Had it lost its key, it would have met nothing but refusals.
        qbash.api(key).get("/members").then().statusCode(200);
    }

    private String keyOfNewOrganization() {
        return qbash.admin()
                .api()
                .body(Map.of("name", UUID.randomUUID().toString()))
                .post("/organizations")
                .then()
                .statusCode(201)
                .extract()
                .path("token");
    }

    private static JsonNode legacy(JsonNode request) {
        return request.<ObjectNode>deepCopy().put("jsonrpc", "2.0").put("id", 1);
    }

    private static String resource(String name) {
        return Json.resource(DamagedInputTest.class, "/sound/" + name).toString();
    }

    private void send(String url, String token, Map<String, String> headers, byte[] body)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .headers("Authorization", "Bearer " + token, "Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .timeout(PATIENCE);
        headers.forEach(request::header);
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        statuses.add(response.statusCode());
        if (response.statusCode() >= 500 || response.body().contains(OUR_FAULT)) {
            String sent = new String(body, UTF_8).replaceAll("(long){9,}+", "long…");
            faults.add("%d %s for %s%n".formatted(response.statusCode(), response.body(), sent));
        }
    }
}
