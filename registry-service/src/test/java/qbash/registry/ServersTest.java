package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.util.List;
import org.hibernate.Session;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import qbash.contracts.packages.ToolPackage;

@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class ServersTest {
    @Inject
    Session session;

    private Team team;

    @BeforeEach
    void found() {
        team = new Team();
        team.apply("""
                        {"folders": [{"name": "F"}], "servers": [{"name": "S", "slug": "SLUG"}],
                         "tasks": [{"name": "Weekly Account Brief", "script": ""}, {"name": "Read server guide", "script": ""}]}
                        """).statusCode(200);
    }

    @Test
    void aSlugIsSuggestedThatNoOrganizationHas() {
        Team other = new Team();

        other.send(other.author, "POST /servers?dry_run=true", "{'name': 'Café %s!'}".formatted(team.slug))
                .body("slug", equalTo("cafe-" + team.slug));
        other.send(other.author, "POST /servers", "{'name': '%s'}".formatted(team.slug))
                .body("url", endsWith("/mcp/execution/" + team.slug + "-2"));
    }

    @Test
    void anExecutionConnectionHasHyphensAndWaitsLittle() {
        change("{'type': 'execution', 'sources': [{'task': 'Weekly Account Brief'}]}")
                .statusCode(200);

        assertThat(team.toolNames()).containsExactly("weekly-account-brief", "check_task_status", "get_task_logs");
        assertThat(team.served().waits()).isEqualTo(new ToolPackage.Waits(10, 0));
        change("{'sources': [{'folder': 'F'}]}").statusCode(400);

        change("{'wait_seconds': 300}").statusCode(200);
        assertThat(team.served().waits()).isEqualTo(new ToolPackage.Waits(300, 0));
    }

    @Test
    void aMemoryConnectionIsOneFolderAtItsOwnAddress() {
        change("{'type': 'memory', 'sources': [{'folder': 'F', 'tools': 'write'}]}")
                .body("url", endsWith("/mcp/memory/" + team.slug));

        assertThat(team.toolNames())
                .containsExactly(
                        "memories_create",
                        "memories_update",
                        "memories_edit",
                        "memories_append",
                        "memories_archive",
                        "memories_unarchive",
                        "memories_restore");
        team.admit(team.author).statusCode(404);
    }

    @Test
    void deletingDocumentsIsServedOnlyWhereItIsNamed() {
        for (String tools : List.of("", ", 'tools': 'all'", ", 'tools': 'write'")) {
            change("{'sources': [{'folder': 'F'%s}]}".formatted(tools)).statusCode(200);
            assertThat(team.toolNames()).contains("memories_archive").doesNotContain("memories_delete");
        }
        change("{'sources': [{'folder': 'F', 'tools': ['memories_get', 'memories_delete']}]}")
                .statusCode(200);
        assertThat(team.toolNames()).containsExactly("memories_get", "memories_delete");
    }

    @Test
    void aServerThatWasStoredWithDeletingLosesItAndOnlyAWriterCanNameIt() {
        change("""
                {'sources': [{'folder': 'F', 'tools': ['memories_delete']}],
                 'shares': [{'member': 'colleague@example.com', 'permission': 'edit'}]}
                """).statusCode(200);
        // As the first release stored it: a word, with the tool among those served.
        QuarkusTransaction.requiringNew()
                .run(() -> session.createNativeMutationQuery("""
                                update resource set sources = cast(jsonb_set(cast(sources as jsonb), '{0,choice,tools}', '"all"') as json)
                                where key = ?1 and kind = 'SERVER'
                                """)
                        .setParameter(1, team.slug)
                        .executeUpdate());

        assertThat(team.toolNames()).isEmpty();
        team.send(team.colleague, "PATCH /servers/SLUG", "{'sources': [{'folder': 'F', 'tools': ['memories_delete']}]}")
                .statusCode(403);
    }

    @Test
    void aGuideTokenLastsUntilTheGuideIsEdited() {
        change("{'guide': 'One'}").statusCode(200);
        String first = team.served().guide().token();

        change("{'instructions': 'Something else'}").statusCode(200);
        assertThat(team.served().guide().token()).isEqualTo(first);

        change("{'guide': null}").statusCode(200);
        assertThat(team.served().guide()).isNull();
        change("{'guide': 'One'}").statusCode(200);
        assertThat(team.served().guide().token()).isNotEqualTo(first);
    }

    @Test
    void aReservedNameGetsASuffixAndAWarning() {
        change("{'sources': [{'task': 'Read server guide'}]}").body("warnings[0].detail", containsString("reserved"));

        assertThat(team.toolNames().getFirst()).matches("read_server_guide_[0-9a-f]{4}");
    }

    @Test
    void renamingATaskKeepsTheToolThatClientsKnow() {
        change("{'sources': [{'task': 'Weekly Account Brief'}]}").statusCode(200);

        team.send(team.author, "PATCH /tasks/Weekly%20Account%20Brief", "{'name': 'Monthly'}")
                .statusCode(200);

        assertThat(team.toolNames()).contains("weekly_account_brief");
        team.send(team.author, "GET /servers/SLUG").body("sources[0].task", equalTo("Monthly"));
    }

    @Test
    void renamingATaskInAManifestKeepsTheToolUntilAnEditorNamesItAnew() {
        change("{'sources': [{'task': 'Weekly Account Brief'}]}").statusCode(200);
        String renaming = """
   {'tasks': [{'name': 'Monthly', 'renamed_from': 'Weekly Account Brief', 'script': ''}],
    'servers': [{'name': 'S', 'slug': 'SLUG', 'sources': [{'task': 'Monthly'}]}]}
   """;

        team.apply(renaming).statusCode(200);
        assertThat(team.toolNames()).contains("weekly_account_brief").doesNotContain("monthly");

        team.apply(renaming).body("changes.action", contains("unchanged", "unchanged"));
        assertThat(team.toolNames()).contains("weekly_account_brief");

        change("{'sources': [{'task': 'Monthly', 'overrides': {'monthly': {'name': 'monthly'}}}]}")
                .statusCode(200);
        assertThat(team.toolNames()).contains("monthly").doesNotContain("weekly_account_brief");
    }

    @Test
    void aServersPackageHasWhatItsClientsAreTold() {
        team.send(team.author, "GET /servers/SLUG").body("wait_seconds", equalTo(45));

        change("{'instructions': 'Be brief.', 'guide': 'Work first.', 'tool_search': true, 'wait_seconds': 300}")
                .statusCode(200);

        ToolPackage served = team.served();
        assertThat(List.of(
                        served.name(),
                        served.instructions(),
                        served.guide().text(),
                        served.toolSearch(),
                        served.waits()))
                .containsExactly("S", "Be brief.", "Work first.", true, new ToolPackage.Waits(300, 300));
    }

    private ValidatableResponse change(String json) {
        return team.send(team.author, "PATCH /servers/SLUG", json);
    }
}
