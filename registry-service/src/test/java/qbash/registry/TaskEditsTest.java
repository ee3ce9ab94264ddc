package qbash.registry;

import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Saving tasks: their code, revisions and triggers. */
@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class TaskEditsTest {
    private static final String EDITORS = "'shares': [{'member': 'colleague@example.com', 'permission': 'edit'}]";

    private Team team;

    @BeforeEach
    void found() {
        team = new Team();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            'script': 'x = 1\\nif x\\n  pass'                                   | /script | line 2: SyntaxError: expected ':'
            'script': '', 'tests': '\\n\\nreturn'                               | /tests  | line 3: SyntaxError: 'return' outside function
            'script': '# /// script\\n# [tool.uv]\\n# ///'                      | /script | line 1: [tool.uv] is not allowed
            'script': '', 'inputs': [{'name': 'a', 'type': 'memory', 'default': 'F'}] | /inputs/0/default | takes no default
            'script': '', 'triggers': [{'schedule': '61 * * * *'}]              | /triggers/0/schedule | five cron fields
            'script': '', 'triggers': [{'schedule': '0 0 30 2 *'}]              | /triggers/0/schedule | no such day
            'script': '', 'triggers': [{'schedule': '@daily', 'time_zone': 'Berlin'}] | /triggers/0/time_zone | Europe/Berlin
            'script': '', 'triggers': [{'schedule': '@daily', 'webhook': {}}]   | /triggers/0 | exactly one
            'script': '', 'triggers': [{'webhook': {}}, {'webhook': {}}]        | /triggers/1 | listed twice
            'script': '', 'triggers': [{'webhook': {'signature': 'github'}}]    | /triggers/0/webhook | go together
            'script': '', 'triggers': [{'kafka': {'topic': 'orders'}}]          | /triggers/0/kafka | QBASH_TRIGGERS_TOPICS
            'script': '', 'inputs': [{'name': 'a', 'required': true}], 'triggers': [{'schedule': '@daily'}] | /triggers/0 | required input 'a'
            'script': '', 'modules': {'lib/a.py': 'def ('}                      | /modules/lib~1a.py | line 1: SyntaxError
            'script': '', 'modules': {'task.py': ''}                            | /modules/task.py | is taken
            'script': '', 'entrypoint': 'main'                                  | /entrypoint | defines no function
            'script': '', 'uses': {'hosts': ['https://a.example/']}             | /uses/hosts/0 | api.example.com
            'script': '', 'modules': {'../a.py': ''}                            | /modules | lib/dates.py
            'script': '', 'memory_mb': 5000                                     | /memory_mb | the limit is 4096
            'script': '', 'env': {'A': '$secret.A'}                             | /env/A | say where this secret may be sent
            'script': '', 'env': {'A': {'value': '$secret.A', 'hosts': ['a.example']}} | /env/A/hosts/0 | under uses.hosts too
            'script': '', 'env': {'A': {'value': 'pasted', 'reveal': true}}     | /env/A | store the value as a secret
            'script': '', 'inputs': [{'name': 'a', 'type': 'date', 'default': '2027-02-30'}] | /inputs/0/default | must be a date
            'script': '', 'inputs': [{'name': 'a'}], 'triggers': [{'schedule': '@daily', 'inputs': {'a': '$secret.A'}}] | /triggers/0/inputs/a | 'env'
            'script': '', 'on_failure': [{'webhook': 'https://a.example/$secret.A'}] | /on_failure/0/webhook | whole URL
            """)
    void aFaultIsNamedWhereItIs(String keys, String pointer, String detail) {
        team.send(team.author, "POST /tasks", "{'name': 't', %s}".formatted(keys))
                .body("errors[0].pointer", equalTo(pointer), "errors[0].detail", containsString(detail));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
        'script': 'def main(x: int): pass'                                  | line 1: nothing calls main, so a run would not; set 'entrypoint: main'
        'script': 'import json\\nimport requests'                           | line 2: nothing provides 'requests'
        'script': 'import qbash\\n\\nqbash.outptu(1)'                       | line 3: there is no qbash.outptu
        'script': 'import a', 'modules': {'lib/a.py': '\\nimport yaml'}     | line 2: nothing provides 'yaml'
        """)
    void aLikelyMistakeIsSavedWithAWarning(String keys, String warning) {
        team.send(team.author, "POST /tasks", "{'name': 't', %s}".formatted(keys))
                .statusCode(201)
                .body("warnings.detail", contains(containsString(warning)));
    }

    @Test
    void anEntrypointsInputsFollowItsSignatureUnlessTheyAreDeclared() {
        team.apply(
                        "{'tasks': [{'name': 't', 'entrypoint': 'main', 'script': 'def main(a: int, b=True): pass', 'inputs': [{'name': 'b', 'type': 'memory'}]}]}")
                .statusCode(200)
                .body("warnings", empty());
        team.send(team.author, "PATCH /tasks/t", "{'script': 'def main(b, c: float = 1.5): pass'}")
                .body(
                        "inputs.name",
                        contains("b", "c"),
                        "inputs.type",
                        contains("memory", "number"),
                        "inputs[1].default",
                        equalTo(1.5f));

        team.apply(team.send(team.author, "GET /manifest/export").extract().asString())
                .body("changes.action", everyItem(equalTo("unchanged")));
    }

    @Test
    void anEditorKeepsASecretWhereItIsAndCannotSendItElsewhereOrSeeIt() {
        team.apply("""
        {'secrets': [{'name': 'KEY', 'value': 'v'}], 'tasks': [
          {'name': 't', 'script': '', %1$s, 'env': {'A': '$secret.KEY', 'PORT': 80}, 'uses': {'hosts': ['a.example']}},
          {'name': 'r', 'script': '', %1$s, 'env': {'A': {'value': '$secret.KEY', 'reveal': true}}}]}
        """.formatted(EDITORS)).statusCode(200);

        team.send(team.colleague, "PATCH /tasks/t", "{'script': 'pass'}")
                .statusCode(200)
                .body("env.PORT", equalTo("80"));
        for (String change : List.of(
                "{'uses': {'hosts': ['b.example']}}",
                "{'env': {'A': {'value': '$secret.KEY', 'reveal': true}}}",
                "{'env': {'A': {'value': '$secret.KEY', 'headers': ['User-Agent']}}}")) {
            team.send(team.colleague, "PATCH /tasks/t", change).statusCode(403);
        }
        team.send(team.colleague, "PATCH /tasks/r", "{'description': 'Fine'}").statusCode(200);
        team.send(team.colleague, "PATCH /tasks/r", "{'script': 'pass'}").statusCode(403);
        team.send(team.colleague, "PATCH /tasks/r", "{'env': {'A': '$secret.KEY'}, 'uses': {'hosts': ['b.example']}}")
                .statusCode(403);
        team.send(team.author, "DELETE /secrets/KEY").statusCode(409);
    }

    @Test
    void aRevisionCanBeComparedAndRestoredAndTriggersAreNotPartOfOne() {
        team.apply("{'tasks': [{'name': 't', 'script': 'a = 1\\nb = 2'}]}");
        team.send(
                team.author,
                "PATCH /tasks/t?skip_tests=true",
                "{'script': 'a = 1\\nb = 3', 'tests': 'pass', 'concurrency': 2}");
        team.send(team.author, "PATCH /tasks/t", "{'triggers': [{'webhook': {}}], 'status': 'draft'}")
                .body("revision", equalTo(2));

        team.send(team.author, "GET /tasks/t/revisions/2/diff")
                .body(
                        "diff",
                        allOf(
                                containsString(" a = 1\n-b = 2\n+b = 3\n"),
                                containsString("+pass"),
                                containsString("+concurrency: 2")));
        team.send(team.author, "POST /tasks/t/revisions/1/restore")
                .body("revision", equalTo(3), "triggers", hasSize(1), "status", equalTo("draft"));

        team.send(team.author, "GET /tasks/t/revisions/3/diff?from=1").body("diff", equalTo(""));
        team.send(team.author, "GET /tasks/t/revisions").body("results.number", contains(3, 2, 1));
        team.send(team.author, "GET /tasks/t/revisions/4").statusCode(404);
    }

    @Test
    void whatTheOrganizationsFailureRoutesUseIsNotDeletedUnnoticed() {
        team.apply(team.administrator, """
                {'secrets': [{'name': 'HOOK', 'value': 'https://a.example'}], 'tasks': [{'name': 't', 'script': ''}],
                 'on_failure': [{'task': 't'}, {'webhook': '$secret.HOOK'}]}
                """).statusCode(200);

        team.send(team.administrator, "DELETE /secrets/HOOK?force=true").body("detail", containsString("on_failure"));
        team.send(team.administrator, "DELETE /tasks/t").body("detail", containsString("on_failure"));
        team.apply(team.administrator, "{'on_failure': [{'webhook': '$secret.HOOK'}]}")
                .statusCode(200);
        team.send(team.administrator, "DELETE /tasks/t").statusCode(200);
    }

    @Test
    void tasksThatCallEachOtherAreAppliedExportedAndPrunedInAnyOrder() {
        String manifest = """
                {'name': 'm', 'secrets': [{'name': 'KEY', 'value': 'v'}], 'folders': [{'name': 'F'}], 'tasks': [
                  {'name': 'a', 'script': '', 'uses': {'tasks': ['b'], 'hosts': ['A.example:443']}, 'on_failure': [{'task': 'b'}, {'webhook': '$secret.KEY', 'format': 'slack'}]},
                  {'name': 'b', 'script': '', 'uses': {'tasks': ['a', 'b']}, 'inputs': [{'name': 'f', 'type': 'memory'}], 'triggers': [
                    {'schedule': '0 6 * * MON', 'time_zone': 'Europe/Berlin', 'inputs': {'f': 'F'}},
                    {'webhook': {'signature': 'github', 'secret': '$secret.KEY'}},
                    {'endpoint': {'slug': 'SLUG'}}]}]}
                """;
        team.apply(manifest).statusCode(200).body("warnings", empty());
        String exported =
                team.send(team.author, "GET /manifest/export").extract().asString();

        for (String again : List.of(manifest, exported)) {
            team.apply(again).body("changes.action", everyItem(equalTo("unchanged")));
        }
        team.send(team.author, "DELETE /secrets/KEY?force=true").statusCode(409);
        team.send(team.author, "POST /manifest/apply?prune=true", "{'name': 'm'}")
                .body("changes.action", contains("deleted", "deleted", "deleted", "deleted"));
    }

    @Test
    void anEditorCanNeitherBorrowATriggersFolderNorBringInAnothersSecret() {
        team.apply("""
                {'secrets': [{'name': 'KEY', 'value': 'v'}], 'folders': [{'name': 'F'}], 'tasks': [
                  {'name': 't', 'script': '', %s, 'inputs': [{'name': 'f', 'type': 'memory'}], 'triggers': [{'schedule': '@daily', 'inputs': {'f': 'F'}}]}]}
                """.formatted(EDITORS)).statusCode(200);

        team.send(team.colleague, "PATCH /tasks/t", "{'description': 'Fine'}").statusCode(200);
        team.send(team.colleague, "PATCH /tasks/t", "{'script': 'pass'}").statusCode(403);
        team.send(team.colleague, "PATCH /tasks/t", "{'triggers': [{'schedule': '@hourly', 'inputs': {'f': 'F'}}]}")
                .statusCode(403);
        team.send(team.colleague, "PATCH /tasks/t", "{'on_failure': [{'webhook': '$secret.KEY'}]}")
                .statusCode(403);
    }

    @Test
    void anEndpointsSlugIsTakenForAllOrganizations() {
        String manifest = "{'tasks': [{'name': 't', 'script': '', 'triggers': [{'endpoint': {'slug': '%s'}}]}]}"
                .formatted(team.slug);
        team.apply(manifest).statusCode(200);

        new Team().apply(manifest).body("errors[0].detail", containsString("another endpoint"));
    }

    @Test
    void removingATriggersMakerAsksWhoTakesItOver() {
        team.apply("{'tasks': [{'name': 't', 'script': '', %s}]}".formatted(EDITORS));
        team.send(team.colleague, "PATCH /tasks/t", "{'triggers': [{'schedule': '@daily'}]}")
                .statusCode(200);

        team.send(team.administrator, "DELETE /members/colleague@example.com")
                .body("detail", containsString("the triggers of the task 't' would stop"));
        team.send(team.administrator, "DELETE /members/colleague@example.com?transfer_to=author@example.com")
                .statusCode(200);

        team.send(team.author, "GET /tasks/t")
                .body("triggers.run_as", contains("author@example.com"), "trigger_states.state", contains("active"));
    }
}
