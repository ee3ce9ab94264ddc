package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static qbash.testing.Literals.json;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import qbash.contracts.operation.Tool;

@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class ManifestTest {
    private static final String SERVER = """
            {"folders": [{"name": "A"}, {"name": "B"}],
             "tasks": [{"name": "Weekly Résumé!", "script": "%s", "uses": {"folders": ["A"]}, "inputs": [{"name": "n", "type": "number", "default": 1.50}]}],
             "servers": [{"name": "S", "slug": "SLUG", "sources": [%s]}]}
            """;

    private Team team;

    @BeforeEach
    void found() {
        team = new Team();
    }

    @Test
    void repeatingChangesNothingAndAnEditChangesOnlyItsResource() {
        String sources = "{\"task\": \"Weekly Résumé!\"}, {\"folder\": \"A\", \"tools\": \"read\", \"prefix\": \"a\"}";

        team.apply(SERVER.formatted("one", sources))
                .body("changes.action", contains("created", "created", "created", "created"));
        team.apply(SERVER.formatted("one", sources))
                .body("changes.action", contains("unchanged", "unchanged", "unchanged", "unchanged"));
        team.apply(SERVER.formatted("two", sources))
                .body("changes.action", contains("unchanged", "unchanged", "updated", "unchanged"));

        assertThat(team.toolNames())
                .containsExactly(
                        "weekly_resume",
                        "a_memories_get",
                        "a_memories_query",
                        "a_memories_list_all",
                        "a_memories_search",
                        "a_memories_grep",
                        "a_memories_get_propositions",
                        "a_memories_history",
                        "check_task_status",
                        "get_task_logs");
    }

    @Test
    void whatAMemberGivesToAnAdministratorIsNotYetTheOrganizations() {
        String wanted = "{'folders': [{'name': 'Given'}]}";
        team.apply("{'folders': [{'name': 'Given', 'owner': 'admin@example.com'}]}")
                .statusCode(200);

        team.send(team.administrator, "PATCH /folders/Given", "{'description': 'Seen'}")
                .statusCode(200);
        team.apply(team.administrator, wanted).body("errors[0].detail", containsString("as a gift of author"));
        team.send(team.administrator, "PATCH /folders/Given", "{'owner': 'admin@example.com'}")
                .statusCode(200);
        team.apply(team.administrator, wanted).statusCode(200);
    }

    @Test
    void addingASourceNeverRenamesAToolThatIsServed() {
        String first = "{\"folder\": \"A\", \"tools\": [\"memories_get\"]}";
        team.apply(SERVER.formatted("", first)).statusCode(200);

        team.apply(SERVER.formatted("", first.replace('A', 'B') + "," + first)).statusCode(200);

        List<Tool> tools = team.tools();
        assertThat(tools).extracting(tool -> tool.source().name()).containsExactly("B", "A");
        assertThat(tools.get(0).name()).matches("memories_get_[0-9a-f]{4}");
        assertThat(tools.get(1).name()).isEqualTo("memories_get");
    }

    @Test
    void inputsBecomeASchemaInTheirOwnOrder() {
        team.apply("""
                {"tasks": [{"name": "t", "script": "", "inputs": [
                   {"name": "z", "required": true, "description": "Last."}, {"name": "flag", "type": "boolean", "required": true, "default": true},
                   {"name": "some", "type": "multi-select", "options": ["x"]}, {"name": "any", "type": "list"}]}],
                 "servers": [{"name": "S", "slug": "SLUG", "sources": [{"task": "t"}]}]}
                """).statusCode(200);

        assertThat(team.tools().getFirst().operation().inputSchema())
                .hasToString(json("""
                {"type": "object", "properties": {"z": {"type": "string", "description": "Last."}, "flag": {"type": "boolean", "default": true},
                  "some": {"type": "array", "items": {"type": "string", "enum": ["x"]}}, "any": {"type": "array", "items": {}}},
                 "required": ["z"], "additionalProperties": false}
                """).toString());
    }

    @Test
    void onlyAnActiveTaskIsServed() {
        team.apply("""
                {"tasks": [{"name": "t", "script": "", "status": "draft"}], "servers": [{"name": "S", "slug": "SLUG", "sources": [{"task": "t"}]}]}
                """).statusCode(200);
        assertThat(team.toolNames()).isEmpty();

        team.apply("{\"tasks\": [{\"name\": \"t\", \"script\": \"\"}]}").statusCode(200);
        assertThat(team.toolNames()).contains("t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            "folder": []                                                                          | /folder                         | known: name, members
            "tasks": [{"name": "t", "script": "", "timeout": 1}]                                  | /tasks/0/timeout                | timeout_seconds
            "tasks": [{"name": "t", "script": "", "status": "Active"}]                            | /tasks/0/status                 | must be one of ["draft"
            "tasks": [{"name": "t"}]                                                              | /tasks/0                        | 'script'
            "tasks": [{"name": "t\\u0000", "script": ""}]                                         | /tasks/0/name                   | NUL
            "tasks": [{"name": "t", "script": ""}, {"name": "t", "script": ""}]                   | /tasks/1                        | twice
            "tasks": [{"name": "t", "script": "", "timeout_seconds": 43201}]                      | /tasks/0/timeout_seconds        | 43200
            "tasks": [{"name": "t", "script": "", "inputs": [{"name": "i", "default": 1}]}]       | /tasks/0/inputs/0/default       | string expected
            "tasks": [{"name": "t", "script": "", "inputs": [{"name": "i", "type": "select"}]}]   | /tasks/0/inputs/0/options       | need options
            "accounts": [{"name": "a", "url": "http://$secret.HOST/mcp"}]                         | /accounts/0/url                 | host
            "accounts": [{"name": "a", "url": "http://my_server:65536/mcp"}]                      | /accounts/0/url                 | valid host
            "accounts": [{"name": "a", "url": "file:///etc/hosts"}]                               | /accounts/0/url                 | http://
            "accounts": [{"name": "a", "url": "http://a.invalid", "headers": {"Host": "b"}}]      | /accounts/0/headers/Host        | sets itself
            "servers": [{"name": "S", "slug": "Not A Slug"}]                                      | /servers/0/slug                 | not written like
            "servers": [{"name": "S", "slug": "SLUG", "sources": [{}]}]                           | /servers/0/sources/0            | exactly one
            "servers": [{"name": "S", "slug": "SLUG", "sources": [{"task": "gone"}]}]             | /servers/0/sources/0/task       | no task named 'gone'
            "servers": [{"name": "S", "slug": "SLUG", "sources": [{"folder": "F", "tools": ["x"]}]}] | /servers/0/sources/0/tools/0 | it offers memories_append
            """)
    void aFaultIsPointedAtAndNothingIsSaved(String part, String pointer, String detail) {
        team.apply("{\"folders\": [{\"name\": \"F\"}], " + part + "}")
                .statusCode(422)
                .body("errors.pointer", contains(pointer), "errors[0].detail", containsString(detail));

        team.apply("{\"folders\": [{\"name\": \"F\"}]}").body("changes.action", contains("created"));
    }

    @Test
    void aServerHasALimitOnItsTools() {
        Function<String, String> six = key -> IntStream.range(0, 6)
                .mapToObj(n -> "{\"%s\": \"f%d\"}".formatted(key, n))
                .collect(Collectors.joining(","));

        team.apply("{\"folders\": [%s], \"servers\": [{\"name\": \"S\", \"slug\": \"SLUG\", \"sources\": [%s]}]}"
                        .formatted(six.apply("name"), six.apply("folder")))
                .body("errors[0].detail", containsString("limit for a server is 20"));
    }
}
