package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonSchema;
import qbash.contracts.packages.Preset;
import qbash.deploy.Part;
import qbash.testing.InternalCalls;
import qbash.testing.signin.Visitor;

/** Tries every route and tool as every kind of person, by the rules in {@code access-table.txt}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RouteAccessTest {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\w+)|(?<=/)\\{(\\w+)}");

    /** Two pass requests on to the registry. The other is Quarkus REST, whose routes all need a service key. */
    private static final Set<String> CATCH_ALLS = Set.of("ANY /api/v1/", "ANY /scim/v2/", "ANY /");

    record Rule(List<String> expected, String method, String target, String query, String body) {
        static Rule parse(String line) {
            List<String> cells =
                    Stream.of((line + "||").split("\\|", -1)).map(String::strip).toList();
            String[] route = cells.get(1).split(" ", 2);
            return new Rule(List.of(cells.get(0).split(" +")), route[0], route[1], cells.get(2), cells.get(3));
        }

        @Override
        public String toString() {
            return String.join(" ", method, target, query, body).strip();
        }
    }

    private final Installation qbash = SharedInstallation.get();
    private final JsonNode description =
            InternalCalls.read(qbash.admin().api().get("/openapi.json").then(), JsonNode.class);
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, String> presetsByTool = new HashMap<>();
    private final Map<JsonNode, JsonSchema> schemas = new HashMap<>();
    private Cast cast;
    private List<String> plainTools;

    @BeforeAll
    void assemble() throws IOException {
        cast = new Cast();
        for (String path : List.of(
                "projects/P",
                "folders/F",
                "graphs/G",
                "guardrails/R",
                "accounts/A",
                "tasks/Work",
                "designs/D",
                "apps/W")) {
            names.put(
                    path.replaceAll("s/.*", ""),
                    cast.api(Cast.Person.OWNER).get("/" + path).path("id"));
        }
        names.putAll(Map.of(
                "server",
                cast.slug,
                "secret",
                "SPARE",
                "member",
                Cast.email(Cast.Person.OWNER),
                "tool",
                "look",
                "upstream",
                cast.upstream.url()));
        names.put("slug", cast.slug);
        names.put("run", cast.api(Cast.Person.OWNER).post("/tasks/Work/runs").path("execution_id"));
        names.put(
                "guide",
                cast.owners(cast.slug + "-search")
                        .call("read_server_guide", Map.of())
                        .value()
                        .get("guide_token")
                        .asText());
        cast.owners(cast.slug).outcome(names.get("run")).text();
        plainTools = cast.owners(cast.slug).toolNames();
        names.put("number", "1");
        names.put("pruned", cast.owner().apply("""
                        {"name": "Pruning", "folders": [{"name": "Pruned", "shares": [
                          {"member": "user@example.com"}, {"member": "editor@example.com", "permission": "write"}]}]}
                        """).at("/changes/0/id").asText());
        cast.api(Cast.Person.OWNER)
                .body(Map.of("name", "Pruning"))
                .post("/manifest/apply?prune=true")
                .then()
                .statusCode(200);
        names.put("webhook", "webhook");
        names.put("session", addBuildSession("null"));
        names.put("build", addBuildSession("'{\"versions\": {}, \"choices\": {}}'"));
        names.put("asset", "missing.js");
        for (Preset preset : Preset.values()) {
            cast.owner().at(preset.path()).toolNames().forEach(tool -> presetsByTool.putIfAbsent(tool, preset.path()));
        }
        names.put(
                "upload",
                cast.api(Cast.Person.OWNER)
                        .body(Cast.DESCRIPTION)
                        .post("/files?name=a.md")
                        .path("file_id"));
        names.put(
                "import_id",
                cast.api(Cast.Person.OWNER)
                        .body(fill("{\"file\": {\"file_id\": \"$upload\"}}"))
                        .post("/folders/F/imports")
                        .path("import_id"));
        names.put(
                "file",
                cast.api(Cast.Person.OWNER)
                        .get("/runs/" + names.get("run") + "/files")
                        .path("results[0].file_id"));
        cast.owners(cast.slug)
                .call("memories_create", Map.of("name", "Note", "content", Cast.DESCRIPTION))
                .text();
    }

    @AfterAll
    void disband() {
        cast.close();
    }

    static List<Rule> rules() throws IOException {
        try (InputStream table = RouteAccessTest.class.getResourceAsStream("/access-table.txt")) {
            return new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(Rule::parse)
                    .toList();
        }
    }

    /** The registry serves only what is described. The gateway says what it serves itself. */
    @Test
    void everyRouteAndToolHasARule() throws IOException {
        Set<String> served = new TreeSet<>();
        description
                .get("paths")
                .forEachEntry((path, item) -> item.propertyStream()
                        .filter(entry -> entry.getValue().has("operationId"))
                        .forEach(entry -> served.add(entry.getKey().toUpperCase(Locale.ROOT) + " " + path)));
        String logged = qbash.deployment.logs().replaceAll("(?s).*Public routes: ([^\\n\"]*).*", "$1");
        Stream.of(logged.split(", ", -1))
                .filter(route -> !CATCH_ALLS.contains(route))
                .forEach(route -> served.add(route.replace(" /api/v1", " ").replaceAll(":(\\w+)", "{$1}")));
        Stream.of(cast.slug, cast.slug + "-search")
                .flatMap(slug -> cast.owners(slug).toolNames().stream())
                .forEach(tool -> served.add("TOOL " + tool));

        presetsByTool.keySet().forEach(tool -> served.add("GENERAL " + tool));

        // SCIM has no description to list its routes from.
        assertThat(rules().stream()
                        .filter(rule -> !rule.target().startsWith("/scim/"))
                        .map(rule -> rule.method() + " " + rule.target()))
                .hasSameElementsAs(served);
    }

    @ParameterizedTest
    @MethodSource("rules")
    void eachPersonGetsWhatTheTableSays(Rule rule) {
        List<String> outcomes = new ArrayList<>();
        for (Cast.Person person : Cast.Person.values()) {
            Response response = attempt(rule, person);
            outcomes.add(
                    rule.method().matches("ANY|TOOL|GENERAL")
                            ? mcpOutcome(response)
                            : isApi(rule) ? apiOutcome(rule, response) : Integer.toString(response.statusCode()));
            assertThat(response.asString()).as("what %s is shown", person).doesNotContain(hiddenFrom(person));
        }

        assertThat(outcomes).as(Arrays.toString(Cast.Person.values())).isEqualTo(rule.expected());
    }

    private static String[] hiddenFrom(Cast.Person person) {
        return switch (person) {
            case ADMIN, OWNER, EDITOR -> new String[] {Cast.CREDENTIAL};
            case USER -> new String[] {Cast.CREDENTIAL, Cast.CODE};
            case OUTSIDER, FOREIGNER, NOBODY -> new String[] {Cast.CREDENTIAL, Cast.CODE, Cast.DESCRIPTION};
        };
    }

    /** A deletion takes the spare file. An app and its builder have tools of their own. */
    private static String pathOf(Rule rule) {
        String path = rule.target();
        if (path.startsWith("/app")) {
            return path.replace("{tool}", path.startsWith("/apps/") ? "records_query" : "list_apps");
        }
        return rule.method().equals("DELETE") ? path.replace("{file}", "{spare}") : path;
    }

    private Response attempt(Rule rule, Cast.Person person) {
        prepare(rule);
        String body = fill(rule.body());
        return switch (rule.method()) {
            case "ANY" ->
                mcp(
                        person,
                        rule.target()
                                .replace(
                                        "{slug}", rule.target().contains("memory") ? cast.slug + "-memory" : cast.slug),
                        "tools/list",
                        Map.of());
            case "TOOL", "GENERAL" ->
                mcp(
                        person,
                        rule.method().equals("TOOL")
                                ? "/mcp/execution/" + serverOf(rule.target())
                                : presetsByTool.get(rule.target()),
                        "tools/call",
                        Map.of("name", rule.target(), "arguments", json(body.isEmpty() ? "{}" : body)));
            default -> {
                // From one address, these wrong keys would soon be throttled.
                RequestSpecification request = isApi(rule)
                        ? cast.api(person)
                        : cast.http(person)
                                .header("X-Forwarded-For", Visitor.newAddress())
                                .redirects()
                                .follow(false);
                yield (body.isEmpty() ? request : request.body(body))
                        .request(
                                rule.method(), fill(pathOf(rule) + (rule.query().isEmpty() ? "" : "?" + rule.query())));
            }
        };
    }

    private boolean isApi(Rule rule) {
        return description.get("paths").has(rule.target());
    }

    /** Makes anew what the last attempt may have used up. */
    private void prepare(Rule rule) {
        names.putAll(Map.of("new", UUID.randomUUID().toString(), "id", names.get("run")));
        if (rule.toString().equals("DELETE /files/{file}")) {
            names.put(
                    "spare",
                    cast.api(Cast.Person.OWNER)
                            .body("x")
                            .post("/files?name=spare")
                            .path("file_id"));
        }
        if (rule.body().contains("$doomed")) {
            names.put("doomed", "DOOMED_" + names.get("new").replace('-', '_'));
            cast.copy(rule.target().replace("delete_", ""), names.get("doomed"));
        }
        if (rule.toString().contains("memory_id")) {
            names.put(
                    "memory_id",
                    cast.api(Cast.Person.OWNER)
                            .body(Map.of("name", UUID.randomUUID(), "content", Cast.DESCRIPTION))
                            .post("/folders/F/documents")
                            .path("memory_id"));
        }
        if (rule.body().contains("$fact") || rule.target().contains("merge")) {
            names.put(
                    "fact",
                    cast.api(Cast.Person.OWNER)
                            .body(fill("""
                    {"facts": [{"from": {"type": "T", "name": "$new"}, "relation": "r", "to": {"type": "T", "name": "one"}}]}
                    """))
                            .post("/graphs/G/facts")
                            .path("results[0].fact_id"));
        }
        if (rule.toString().matches(".*[{$](conversation|note)\\b.*")) {
            addConversationAndNote();
        }
        if (rule.body().contains("$key")) {
            names.put(
                    "key",
                    cast.api(Cast.Person.USER)
                            .body(Map.of("task", "Work"))
                            .post("/tokens")
                            .path("id"));
        }
        if (rule.target().startsWith("/approvals/")) {
            names.put(
                    "approval",
                    cast.users().call("pay", Map.of("for", Cast.DESCRIPTION)).executionId());
        }
        if (rule.target().startsWith("/tokens/")) {
            JsonPath token = cast.api(Cast.Person.USER)
                    .body(Map.of("server", cast.slug))
                    .post("/tokens")
                    .jsonPath();
            names.putAll(Map.of("id", token.getString("id"), "token", token.getString("token")));
        }
    }

    /** The owner's own, with the task. They are stored directly, since the cast has no model. */
    private void addConversationAndNote() {
        names.putAll(Map.of("conversation", names.get("new"), "note", names.get("new")));
        qbash.stores().sql(Part.REGISTRY, fill("""
        insert into conversation select '$new', organization_id, id, owner_id, 'x', '[]', now() from resource where id = '$task';
        insert into agent_note select '$new', id, owner_id, 'x' from resource where id = '$task'"""), "INSERT 0 1\nINSERT 0 1");
    }

    private String addBuildSession(String app) {
        String id = UUID.randomUUID().toString();
        qbash.stores().sql(Part.REGISTRY, """
        insert into build_session (id, organization_id, person_id, model_id, history, changes, drafted, saves_draft, run_id, task_version, outcome_told, began_at, app)
        select '%1$s', organization_id, owner_id, id, '[]', '{}', false, false, '%1$s', 0, false, now(), %3$s from resource where id = '%2$s'""".formatted(id, names.get("task"), app), "INSERT 0 1");
        return id;
    }

    private String fill(String template) {
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(found -> names.get(requireNonNullElse(found.group(1), found.group(2))));
    }

    private String serverOf(String tool) {
        return plainTools.contains(tool) ? cast.slug : cast.slug + "-search";
    }

    private Response mcp(Cast.Person person, String path, String method, Object params) {
        return cast.http(person)
                .body(Json.bytes(Map.of("jsonrpc", "2.0", "id", 1, "method", method, "params", params)))
                .post(path);
    }

    private static String mcpOutcome(Response response) {
        JsonNode answer = json(response.asString());
        if (response.statusCode() != 200 || !answer.has("result")) {
            return Integer.toString(response.statusCode());
        }
        return answer.at("/result/isError").asBoolean() ? "error" : "ok";
    }

    /** Every answer is also held to the description. */
    private String apiOutcome(Rule rule, Response response) {
        String status = Integer.toString(response.statusCode());
        JsonNode described = description
                .get("paths")
                .get(rule.target())
                .get(rule.method().toLowerCase(Locale.ROOT))
                .get("responses")
                .get(response.statusCode() < 300 ? status : "default");
        assertThat(described).as("the description of a " + status).isNotNull();
        JsonNode content = (described.has("$ref")
                        ? description.at(described.get("$ref").asText().substring(1))
                        : described)
                .path("content");
        content.forEachEntry((type, media) -> {
            assertThat(response.contentType()).startsWith(type);
            if (!media.has("schema")) {
                return;
            }
            JsonSchema schema = schemas.computeIfAbsent(
                    media.get("schema"),
                    own -> new JsonSchema(own.<ObjectNode>deepCopy().set("components", description.get("components"))));
            assertThat(schema.check(json(response.asString())))
                    .as(response.asString())
                    .isEmpty();
        });
        return status;
    }
}
