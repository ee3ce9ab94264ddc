package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.path.json.JsonPath;
import io.restassured.specification.RequestSpecification;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import qbash.contracts.json.Json;
import qbash.deploy.Part;
import qbash.testing.InternalCalls;
import qbash.testing.mcp.McpServer;
import qbash.testing.signin.Visitor;

/** An organization, as one of its members sees it through the API and the official server. */
record Workspace(Installation installation, String id, String key) {
    /** A new one in the shared installation, for a test to have to itself. */
    static Workspace create() {
        JsonPath made = SharedInstallation.get()
                .admin()
                .api()
                .body(Map.of("name", "test-" + UUID.randomUUID()))
                .post("/organizations")
                .jsonPath();
        return new Workspace(SharedInstallation.get(), made.getString("id"), made.getString("token"));
    }

    /** Adds someone who is no administrator. */
    Workspace member(String email) {
        api().body(Map.of("email", email)).post("/members").then().statusCode(201);
        return new Workspace(installation, id, installation.keyOf(email, id));
    }

    RequestSpecification api() {
        return installation.api(key);
    }

    JsonNode get(String path) {
        return InternalCalls.read(api().get(path).then(), JsonNode.class);
    }

    JsonNode apply(String manifest) {
        return InternalCalls.read(api().body(manifest).post("/manifest/apply").then(), JsonNode.class);
    }

    /** All that is wrong with a manifest. */
    String refusal(String manifest) {
        return api().body(manifest)
                .post("/manifest/apply")
                .then()
                .statusCode(422)
                .extract()
                .path("errors")
                .toString();
    }

    McpServer at(String path) {
        return new McpServer(installation.url() + path, key);
    }

    /** Calls a tool of the official server. */
    McpServer.Result call(String tool, Object... keysAndValues) {
        return at("/mcp").call(tool, arguments(keysAndValues));
    }

    static Map<String, Object> arguments(Object... keysAndValues) {
        Map<String, Object> arguments = new LinkedHashMap<>();
        for (int index = 0; index < keysAndValues.length; index += 2) {
            arguments.put((String) keysAndValues[index], keysAndValues[index + 1]);
        }
        return arguments;
    }

    String start(String task, Object... inputs) {
        return call("run_task", "id_or_slug", task, "inputs", arguments(inputs)).executionId();
    }

    /** Once the run has ended, or has a question. */
    McpServer.Result result(String executionId) {
        return call("get_task_result", "execution_id", executionId, "wait_seconds", 120);
    }

    McpServer.Result run(String task, Object... inputs) {
        return result(start(task, inputs));
    }

    /** Has a task's one schedule come due. */
    void tick(String task) {
        installation
                .stores()
                .sql(
                        Part.REGISTRY,
                        "update task_trigger set next_at = now() where task_id = '%s'"
                                .formatted(get("/tasks/" + task).get("id").asText()));
    }

    /** The kinds of the member's unread entries about something. */
    List<String> inbox(String name) {
        return api().get("/inbox?limit=1000").path("results.findAll { it.subject.name == '%s' }.kind".formatted(name));
    }

    JsonNode apply(JsonNode manifest) {
        return InternalCalls.read(
                api().body(Json.bytes(manifest)).post("/manifest/apply").then(), JsonNode.class);
    }

    void setSecret(String name, String value) {
        api().body(Json.bytes(Map.of("value", value)))
                .put("/secrets/" + name)
                .then()
                .statusCode(204);
    }

    void revoke(String token) {
        api().body(Map.of("token", token)).post("/tokens/revoke").then().statusCode(204);
    }

    /** Starts a run through the API, and returns its id. */
    String startRun(String task, Map<String, ?> inputs) {
        return api().body(Json.bytes(Map.of("inputs", inputs)))
                .post("/tasks/{task}/runs", task)
                .then()
                .log()
                .ifValidationFails()
                .statusCode(202)
                .extract()
                .path("execution_id");
    }

    /** The run, once it has ended. */
    JsonNode ended(String id) {
        eventually(() -> assertThat(get("/runs/" + id + "?output=false").has("finished_at"))
                .isTrue());
        return get("/runs/" + id);
    }

    /** A client of a server, with a new token. */
    McpServer connect(String slug) {
        String token = api().body(Json.bytes(Map.of("server", slug)))
                .post("/tokens")
                .then()
                .statusCode(201)
                .extract()
                .path("token");
        return new McpServer(installation.url() + "/mcp/execution/" + slug, token);
    }

    /** Returns the file's id. */
    String upload(String name, byte[] content) {
        return api().contentType("application/octet-stream")
                .body(content)
                .post("/files?name=" + name)
                .then()
                .statusCode(201)
                .extract()
                .path("file_id");
    }

    /** A new member, who has followed their invitation. */
    Visitor invite() {
        Visitor visitor = new Visitor(installation, UUID.randomUUID() + "@example.com");
        api().body(Map.of("email", visitor.email)).post("/members").then().statusCode(201);
        visitor.choosePassword(signInLink(visitor.email), Visitor.PASSWORD)
                .then()
                .statusCode(303);
        return visitor;
    }

    String signInLink(String email) {
        return api().post("/members/{member}/sign-in-link", email)
                .then()
                .statusCode(201)
                .extract()
                .path("url");
    }

    /** Adds someone who is no administrator, under an address that no other test has. */
    Workspace member() {
        return member(UUID.randomUUID() + "@example.com");
    }

    /** With a new key, since the one that made a call cannot approve it. */
    void approve(String approvalId) {
        installation
                .api(installation.keyOf(get("/me").path("email").asText(), id))
                .post("/approvals/{id}/approve", approvalId)
                .then()
                .log()
                .ifValidationFails()
                .statusCode(200);
    }
}
