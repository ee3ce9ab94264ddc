package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The routes that every kind of resource has. */
@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class CatalogTest {
    private Team team;

    @BeforeEach
    void found() {
        team = new Team();
    }

    @Test
    void aChangeReplacesOnlyItsKeysAndNullIsTheDefault() {
        team.send(
                        team.author,
                        "POST /tasks",
                        "{'name': 'A b', 'description': 'D', 'script': 'pass', 'timeout_seconds': 5}")
                .statusCode(201);

        team.send(team.author, "PATCH /tasks/A%20b?expected_version=1", "{'timeout_seconds': null, 'read_only': true}")
                .body(
                        "description",
                        equalTo("D"),
                        "script",
                        equalTo("pass"),
                        "timeout_seconds",
                        equalTo(900),
                        "version",
                        equalTo(2));
        team.send(team.author, "PATCH /tasks/A%20b?expected_version=1", "{'script': ''}")
                .body("code", equalTo("stale_version"));
        team.send(team.author, "PATCH /tasks/A%20b", "{'read_only': true}").body("version", equalTo(2));
        team.send(team.author, "PATCH /tasks/A%20b", "{'scirpt': null}").body("errors.pointer", contains("/scirpt"));
    }

    @Test
    void aListComesInPagesOfWhatTheCallerMayUse() {
        team.apply(
                        "{'folders': [{'name': 'a', 'access': 'organization'}, {'name': 'b'}, {'name': 'c', 'access': 'organization'}]}")
                .statusCode(200);

        String cursor = team.send(team.colleague, "GET /folders?limit=1")
                .body("results.name", contains("a"))
                .extract()
                .path("cursor");

        team.send(team.colleague, "GET /folders?limit=1&cursor=" + cursor)
                .body("results.name", contains("c"), "cursor", nullValue());
    }

    @ParameterizedTest
    @CsvSource({
        "DELETE /folders/F?dryrun=true, dryrun",
        "DELETE /folders/F?dry_run, dry_run",
        "DELETE /folders/F?dry_run=1, dry_run",
        "DELETE /folders/F?dry_run=false&dry_run=true, twice",
        "GET /folders?limit=0, limit",
        "GET /folders?cursor=nonsense, cursor",
        "GET /folders?cursor=%00, cursor",
        "GET /audit?subject=F, subject"
    })
    void aMistypedParameterIsRefused(String request, String named) {
        team.send(team.author, "POST /folders", "{'name': 'F'}").statusCode(201);

        team.send(team.author, request).statusCode(400).body("detail", containsString(named));

        team.send(team.author, "GET /folders/F").statusCode(200);
    }

    @Test
    void whatIsInUseIsDeletedOnlyByForceAndItsUsersGoOnWithoutIt() {
        team.apply("""
                        {"folders": [{"name": "F"}], "tasks": [{"name": "t", "script": "", "uses": {"folders": ["F"]}}],
                         "servers": [{"name": "S", "slug": "SLUG", "sources": [{"task": "t"}, {"folder": "F"}]}]}
                        """).statusCode(200);
        team.send(team.author, "GET /folders/F").body("used_by.kind", containsInAnyOrder("task", "server"));

        team.send(team.author, "DELETE /folders/F").statusCode(409).body("detail", containsString("the task 't'"));
        team.send(team.author, "DELETE /folders/F?force=true")
                .body("changes.action", contains("updated", "updated", "deleted"));
        assertThat(team.toolNames()).containsExactly("t", "check_task_status", "get_task_logs");

        team.send(team.author, "DELETE /servers/SLUG").statusCode(200);
        team.send(team.author, "GET /tasks/t").body("uses", equalTo(Map.of()));
        team.send(team.author, "DELETE /tasks/t").statusCode(200);
    }

    @Test
    void aNameIsTakenOnce() {
        team.apply("{'folders': [{'name': 'a'}, {'name': 'b'}]}").statusCode(200);

        team.send(team.colleague, "POST /folders", "{'name': 'a'}").body("code", equalTo("already_exists"));
        team.send(team.author, "PATCH /folders/b", "{'name': 'a'}").body("code", equalTo("already_exists"));
        team.send(team.author, "POST /projects", "{'name': 'a'}").statusCode(201);
    }
}
