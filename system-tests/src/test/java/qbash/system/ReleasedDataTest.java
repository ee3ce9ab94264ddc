package qbash.system;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import qbash.contracts.json.Json;
import qbash.deploy.Build;
import qbash.deploy.Disk;
import qbash.deploy.LocalStack;
import qbash.deploy.Part;
import qbash.system.deployment.LocalDeployment;
import qbash.testing.InternalCalls;
import qbash.testing.LocalServers;
import qbash.testing.mcp.McpServer;
import qbash.testing.signin.Visitor;

/** Starts on the data that the first release stored, which {@code system-tests/released/record.py} has kept. */
@Tag("local")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReleasedDataTest {
    private static final Path RELEASE = Build.current().checkout().resolve("system-tests/released/version-1");
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z");

    /** The one difference, which the changelog names: a server has this tool only where its source lists it. */
    private static final JsonNode NO_LONGER_SERVED = Json.object()
            .put("name", "memories_delete")
            .put("operation", "memories_delete")
            .put("writes", true);

    private static JsonNode record;
    private static Installation qbash;

    @BeforeAll
    static void startOnTheReleasedData() throws IOException, InterruptedException {
        record = Json.read(unzip("record.json").getBytes(UTF_8), JsonNode.class);
        // The upstream of its accounts is gone, and nothing may call whatever has that port now.
        qbash = new Installation(LocalServers.newHome(), Map.of("QBASH_OUTBOUND_ALLOWED_RANGES", "192.0.2.0/24"));
        LocalStack stack = ((LocalDeployment) qbash.deployment).stack;
        stack.start(Set.of(Part.POSTGRES), _ -> {});
        for (Part service : List.of(Part.REGISTRY, Part.MEMORY, Part.TOKEN)) {
            List<String> psql = List.of(
                    Build.current().tool("psql"),
                    "--quiet",
                    "--set=ON_ERROR_STOP=1",
                    qbash.deployment.database(service));
            new Program(psql, Map.of(), unzip(service + ".sql") + movingTimes())
                    .finish()
                    .succeeded();
        }
        Disk.write(stack.home().key("encryption"), text("encryption_key"));
        Disk.write(stack.home().key("administrator"), text("platform_key"));
        Disk.write(stack.home().root().resolve("example-offered"), "");
        qbash.up();
    }

    /** As if it had been stored just now, so that nothing has expired or is past its retention. */
    private static String movingTimes() {
        return """
                set search_path = public;
                select format('update %%I set %%s', table_name,
                              string_agg(format('%%I = %%1$I + (now() - timestamptz ''%s'')', column_name), ', '))
                from information_schema.columns join pg_tables on tablename = table_name and schemaname = table_schema
                where table_schema = 'public' and data_type = 'timestamp with time zone' group by table_name \\gexec
                """.formatted(text("recorded_at"));
    }

    @AfterAll
    static void remove() {
        qbash.remove();
    }

    @Test
    @Order(1) // before the others change anything
    void everyRouteStillGivesAllThatItGave() {
        List<String> missing = new ArrayList<>();
        record.get("answers").forEachEntry((path, before) -> findMissing(path, before, get(path), missing));

        assertThat(record.get("answers").size()).isGreaterThan(50);
        assertThat(missing).isEmpty();
    }

    @Test
    void tokensPasswordsAndAppsStillOpenWhatTheyDid() {
        assertThat(server(text("server_token")).toolNames())
                .contains("make_report", "long", "memories_get", "get_issue", "close_issue");
        server(text("revoked_token")).send("ping", Map.of()).statusCode(401);

        Visitor person = new Visitor(qbash, "dev@example.com");
        person.signIn(text("password"));
        assertThat(person.isSignedIn()).isTrue();

        String accessToken = given().formParam("grant_type", "refresh_token")
                .formParam("client_id", record.at("/app/client_id").asText())
                .formParam("refresh_token", record.at("/app/refresh_token").asText())
                .post(qbash.url() + "/token")
                .path("access_token");
        assertThat(server(accessToken).toolNames()).contains("make_report");
    }

    @Test
    void documentsAreFoundAndCanBeChanged() {
        assertThat(get("/folders/Notes/search?query=voles").findValuesAsText("name"))
                .containsExactly("Kestrel");
        eventually(() -> assertThat(get("/folders/Notes/vector-search?query=bird+of+prey")
                        .at("/results/0/name")
                        .asText())
                .isEqualTo("Kestrel"));

        McpServer server = server(text("server_token"));
        JsonNode before =
                server.call("memories_get", Map.of("name", "Handbook")).value();
        server.call("memories_append", Map.of("memory_id", before.get("memory_id"), "content", "Refunds take a week."))
                .text();

        assertThat(server.call("memories_get", Map.of("name", "Handbook"))
                        .value()
                        .get("content")
                        .asText())
                .startsWith(before.get("content").asText())
                .endsWith("Refunds take a week.");
        for (String word : List.of("refunds", "thirty")) {
            assertThat(get("/folders/Notes/search?query=" + word).findValuesAsText("name"))
                    .containsExactly("Handbook");
        }
    }

    @Test
    void runsKeepTheirOutputsAndFilesAndTasksStillRun() {
        McpServer server = server(text("server_token"));
        assertThat(server.call("check_task_status", Map.of("execution_id", storedRun("Long"), "output_offset", 59_996))
                        .text())
                .isEqualTo("word end");
        String file =
                get("/runs/" + storedRun("Report")).at("/output/file/file_id").asText();
        assertThat(api().get("/files/%s/content".formatted(file)).asString()).isEqualTo("the report");

        assertThat(server.call("make_report", Map.of()).value().get("notes").asInt())
                .isEqualTo(3);
        String hook = record.get("answers").findValuesAsText("url").stream()
                .filter(url -> url.contains("/hooks/"))
                .findFirst()
                .orElseThrow();
        given().body("{}").post(qbash.url() + URI.create(hook).getPath()).then().statusCode(202);
        given().auth()
                .oauth2("the value of a stored secret")
                .post(qbash.url() + "/endpoints/report")
                .then()
                .statusCode(200);
    }

    /** An answer may have gained keys, and a list further items. Times have moved, and so has the installation. */
    private static void findMissing(String at, JsonNode before, JsonNode now, List<String> missing) {
        if (at.matches("/folders/\\S+ operations")) {
            // These are qbash's own, and their wording is nobody's data.
            before.findParents("description").forEach(described -> ((ObjectNode) described).remove("description"));
        }
        if (before.isObject()) {
            before.forEachEntry((key, value) -> findMissing(at + " " + key, value, now.path(key), missing));
        } else if (before.isArray()) {
            int next = 0;
            for (JsonNode item : before) {
                if (item.equals(NO_LONGER_SERVED)) {
                    continue;
                }
                while (next < now.size() && !contains(now.get(next), item)) {
                    next++;
                }
                if (next++ >= now.size()) {
                    missing.add("%s lacks %s among %s".formatted(at, item, now));
                    return;
                }
            }
        } else if (!timeless(before).replace(text("url"), qbash.url()).equals(timeless(now))) {
            missing.add("%s was %s, and is %s".formatted(at, before, now));
        }
    }

    private static boolean contains(JsonNode now, JsonNode before) {
        List<String> missing = new ArrayList<>();
        findMissing("", before, now, missing);
        return missing.isEmpty();
    }

    private static String timeless(JsonNode value) {
        return TIME.matcher(value.toString()).replaceAll("TIME");
    }

    private static String storedRun(String task) {
        return get("/runs?task=" + task)
                .get("results")
                .valueStream()
                .toList()
                .getLast()
                .get("execution_id")
                .asText();
    }

    private static McpServer server(String token) {
        return new McpServer(qbash.url() + "/mcp/execution/team", token);
    }

    private static RequestSpecification api() {
        return qbash.api(text("platform_key")).urlEncodingEnabled(false);
    }

    private static JsonNode get(String path) {
        return InternalCalls.read(api().get(path).then(), JsonNode.class);
    }

    private static String text(String key) {
        return record.get(key).asText();
    }

    private static String unzip(String name) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(RELEASE.resolve(name + ".gz")))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
