package qbash.system;

import static io.restassured.RestAssured.given;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.path.json.JsonPath;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import qbash.contracts.json.Json;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.ToolResults;
import qbash.testing.MockUpstream;
import qbash.testing.mcp.McpServer;

/** An organization with one resource of every kind, and a person in each position toward them. */
final class Cast implements AutoCloseable {
    enum Person {
        ADMIN,
        OWNER,
        EDITOR,
        USER,
        OUTSIDER,
        FOREIGNER,
        NOBODY
    }

    static final String DESCRIPTION = "for-those-with-access";
    static final String CODE = "for-editors";
    static final String CREDENTIAL = "for-no-one";

    private static final String MANIFEST = """
            {"projects": [{"name": "P", "description": "$text", "shares": [$use, {$editor, "permission": "edit"}]}],
             "secrets": [{"name": "KEY", "value": "$credential"}, {"name": "SPARE", "description": "$text"}],
             "folders": [{"name": "F", "description": "$text", "searchable_by_ai": true, "sources": [{"name": "s", "website": {"url": "$upstream"}}], "shares": [$use, {$editor, "permission": "write"}]}],
             "graphs": [{"name": "G", "description": "$text", "entities": {"T": {}}, "relations": {"r": {"from": "T", "to": "T"}}, "shares": [$use, {$editor, "permission": "write"}]}],
             "accounts": [{"name": "A", "description": "$text", "url": "$upstream", "headers": {"X-Key": "$secret.KEY", "X-Token": "$credential"},
                           "tools": {"pay": {"supervision": "ask"}},
                           "shares": [$use, {$editor, "permission": "manage"}]}],
             "guardrails": [{"name": "R", "description": "$text", "checks": [{"detect": "words", "words": ["$code"]}], "shares": [$use, {$editor}]}],
             "tasks": [{"name": "Work", "description": "$text", "script": "import qbash; qbash.files.write('a.txt', '$text')  # $code", "tests": "# $code",
                        "triggers": [{"endpoint": {"slug": "$slug", "access_key": "$secret.KEY"}}, {"webhook": {}}], "shares": [$use, {$editor, "permission": "edit"}]}],
             "designs": [{"name": "D", "description": "$text", "css": "/* $code */", "shares": [$use, {$editor, "permission": "edit"}]}],
             "apps": [{"name": "W", "description": "$text", "html": "$text", "collections": {"c": "private"}, "shares": [$use, {$editor, "permission": "edit"}]}],
             "servers": [
               {"name": "S", "slug": "$slug", "description": "$text", "shares": [$use, {$editor, "permission": "edit"}],
                "sources": [{"task": "Work"}, {"folder": "F", "tools": $folder_tools}, {"graph": "G", "tools": "all"}, {"account": "A"}, {"general": "files"}]},
               {"name": "S", "slug": "$slug-search", "guide": "$text", "tool_search": true, "code_mode": true, "shares": [$use, {$editor, "permission": "edit"}],
                "sources": [{"task": "Work"}, {"account": "A"}]},
               {"name": "S", "slug": "$slug-memory", "type": "memory", "shares": [$use, {$editor, "permission": "edit"}], "sources": [{"folder": "F"}]}]}
            """;

    final String slug = "cast-" + UUID.randomUUID().toString().substring(0, 8);
    final MockUpstream upstream = new MockUpstream()
            .tool("look", true, call -> call.result(ToolResults.text("seen")))
            .tool("pay", false, call -> call.result(ToolResults.text("paid")));

    private final Installation qbash = SharedInstallation.get();
    private final Map<Person, String> keys = new EnumMap<>(Person.class);

    private final String organizationId;
    private final String manifest;

    Cast() throws IOException {
        organizationId = found(Person.ADMIN);
        for (Person person : List.of(Person.OWNER, Person.EDITOR, Person.USER, Person.OUTSIDER)) {
            api(Person.ADMIN)
                    .body(Map.of("email", email(person)))
                    .post("/members")
                    .then()
                    .statusCode(201);
            keys.put(person, qbash.keyOf(email(person), organizationId));
        }
        api(Person.ADMIN)
                .body(Map.of("name", "Robot", "service_account", true))
                .post("/members")
                .then()
                .statusCode(201);
        // The same person as our administrator, so nothing but the key's organization keeps them out.
        found(Person.FOREIGNER);

        manifest = MANIFEST.replace("$use", "{\"member\": \"user@example.com\"}")
                .replace("$editor", "\"member\": \"editor@example.com\"")
                .replace(
                        "$folder_tools",
                        Json.text(BuiltInOperations.MEMORY.stream()
                                .map(Operation::name)
                                .toList()))
                .replace("$text", DESCRIPTION)
                .replace("$code", CODE)
                .replace("$credential", CREDENTIAL)
                .replace("$upstream", upstream.url())
                .replace("$slug", slug);
        api(Person.OWNER)
                .body(manifest)
                .post("/manifest/apply")
                .then()
                .log()
                .ifValidationFails()
                .statusCode(200);
    }

    private String found(Person founder) {
        JsonPath organization = qbash.admin()
                .api()
                .body(Map.of("name", slug))
                .post("/organizations")
                .jsonPath();
        keys.put(founder, organization.getString("token"));
        return organization.getString("id");
    }

    static String email(Person person) {
        return person.name().toLowerCase(Locale.ROOT) + "@example.com";
    }

    RequestSpecification http(Person person) {
        RequestSpecification request =
                given().baseUri(qbash.url()).contentType("application/json").urlEncodingEnabled(false);
        return person == Person.NOBODY ? request : request.header("Authorization", "Bearer " + keys.get(person));
    }

    RequestSpecification api(Person person) {
        return http(person).basePath("/api/v1");
    }

    Workspace owner() {
        return new Workspace(qbash, organizationId, keys.get(Person.OWNER));
    }

    /** Another of the owner's resources, defined and shared like the first of its kind. */
    void copy(String kind, String name) {
        ObjectNode definition =
                json(manifest).withObject("/" + kind + "s/0").put("name", name).without("triggers");
        api(Person.OWNER)
                .body(Json.bytes(definition))
                .post("/" + kind + "s")
                .then()
                .statusCode(201);
    }

    McpServer users() {
        return new McpServer(qbash.url() + "/mcp/execution/" + slug, keys.get(Person.USER));
    }

    McpServer owners(String serverSlug) {
        return new McpServer(qbash.url() + "/mcp/execution/" + serverSlug, keys.get(Person.OWNER));
    }

    @Override
    public void close() {
        upstream.close();
    }
}
