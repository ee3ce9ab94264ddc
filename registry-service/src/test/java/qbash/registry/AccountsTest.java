package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import qbash.testing.MockUpstream;

@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class AccountsTest {
    private static final MockUpstream.Behaviour UNUSED = _ -> {};

    private Team team;
    private MockUpstream upstream;

    @BeforeEach
    void connect() throws IOException {
        team = new Team();
        upstream = new MockUpstream().tool("look", true, UNUSED);
        team.send(team.author, "PUT /secrets/KEY", "{'value': 'stored-value'}").statusCode(204);
        team.apply("""
                        {"accounts": [{"name": "A", "url": "%s?key=pasted-value", "headers": {"Authorization": "Bearer $secret.KEY"},
                                       "shares": [{"member": "colleague@example.com", "permission": "manage"}]}],
                         "servers": [{"name": "S", "slug": "SLUG", "sources": [{"account": "A"}]}]}
                        """.formatted(upstream.url())).statusCode(200).body("warnings", empty());
    }

    @AfterEach
    void close() {
        upstream.close();
    }

    @Test
    void noAnswerHoldsACredentialUnlessAnExportAsks() {
        for (String request : List.of("GET /accounts/A", "GET /secrets/KEY", "GET /audit", "GET /manifest/export")) {
            team.send(team.administrator, request).statusCode(200).body(not(containsString("-value")));
        }
        team.send(team.colleague, "GET /manifest/export?include_credentials=true")
                .body("accounts[0].url", endsWith("?key=$hidden"), "secrets", nullValue());

        team.send(team.author, "GET /manifest/export?include_credentials=true")
                .body("accounts[0].url", endsWith("pasted-value"), "secrets[0].value", equalTo("stored-value"));
        team.send(team.administrator, "GET /audit?limit=2").body("results.action", contains("exported", "exported"));
    }

    @Test
    void onlyASecretsOwnerDecidesWhereItIsSent() throws IOException {
        try (MockUpstream elsewhere = new MockUpstream()) {
            String url = "'url': '%s'".formatted(elsewhere.url());

            team.send(team.colleague, "PATCH /accounts/A", "{%s}".formatted(url))
                    .statusCode(403);
            team.send(
                            team.colleague,
                            "POST /accounts",
                            "{'name': 'B', %s, 'headers': {'X': '$secret.KEY'}}".formatted(url))
                    .statusCode(403);
            team.send(team.colleague, "PUT /secrets/KEY", "{'value': 'x'}").statusCode(403);
            team.send(team.author, "PATCH /accounts/A", "{'url': '%s?key=$hidden'}".formatted(elsewhere.url()))
                    .statusCode(400);
            team.send(team.author, "PATCH /accounts/A?dry_run=true", "{%s}".formatted(url))
                    .statusCode(200);

            assertThat(elsewhere.requests()).isEmpty();
        }
        team.send(team.author, "DELETE /secrets/KEY?force=true").statusCode(409);
    }

    @Test
    void aNewToolOrAReadThatNowWritesWaitsForAnEditor() {
        upstream.tool("look", false, UNUSED).tool("fresh", true, UNUSED);

        team.send(team.colleague, "PATCH /accounts/A", "{'url': '%s?key=$hidden'}".formatted(upstream.url()))
                .body("operations.name", contains("look", "fresh"));
        for (int save = 0; save < 2; save++) {
            team.send(team.author, "PATCH /servers/SLUG", "{'sources': [{'account': 'A'}]}")
                    .body(
                            "serving[0].unseen",
                            contains("look", "fresh"),
                            "warnings[0].detail",
                            containsString("fresh, look"));
            assertThat(team.toolNames()).isEmpty();
        }

        team.send(team.author, "PATCH /servers/SLUG?accept_new_tools=true", "{'sources': [{'account': 'A'}]}")
                .statusCode(200);
        team.send(team.administrator, "GET /audit?limit=1")
                .body("results[0].details.sources[0].tools.name", contains("look", "fresh"));
        assertThat(team.toolNames()).containsExactly("look", "fresh", "check_task_status");
        assertThat(upstream.requests().getLast().uri()).hasQuery("key=pasted-value");
    }

    @Test
    void aChangedCredentialIsReportedThoughItIsNotShown() {
        String manifest = "{'secrets': [{'name': 'KEY', 'value': '%s'}]}";

        team.apply(manifest.formatted("stored-value")).body("changes.action", contains("unchanged"));
        team.apply(manifest.formatted("another")).body("changes.changed", contains(List.of("credential")));
    }

    @Test
    void sourcesThatAreReadAndSentBackStayAsTheyAreThoughTheUpstreamHasGrown() {
        upstream.tool("fresh", true, UNUSED);
        team.send(team.author, "PATCH /accounts/A", "{'url': '%s?key=$hidden'}".formatted(upstream.url()))
                .statusCode(200);
        team.send(
                        team.author,
                        "PATCH /servers/SLUG",
                        "{'shares': [{'member': 'colleague@example.com', 'permission': 'edit'}]}")
                .statusCode(200);

        team.send(
                        team.colleague,
                        "PATCH /servers/SLUG",
                        "{'sources': [{'account': 'A', 'added_by': 'author@example.com', 'prefix': 'a'}]}")
                .statusCode(200);

        assertThat(team.toolNames()).containsExactly("a_look", "check_task_status");
    }

    @Test
    void anAccountThatCouldNotBeReadIsServedOnceItCan() {
        String manifest =
                "{'accounts': [{'name': 'B', 'url': '%s?key=$secret.LATE'}], 'servers': [{'name': 'S', 'slug': 'SLUG', 'sources': [{'account': 'B'}]}]}"
                        .formatted(upstream.url());
        team.apply(manifest).body("warnings[0].detail", containsString("LATE has no value"));
        team.send(team.author, "PUT /secrets/LATE", "{'value': 'now'}").statusCode(204);

        team.apply(manifest).statusCode(200);

        assertThat(team.toolNames()).contains("look");
    }

    @Test
    void itsOwnerCorrectsAnUpstreamsHint() {
        String correction = "{'tools': {'look': {'writes': true}}}";

        team.send(team.colleague, "PATCH /accounts/A", correction).statusCode(403);
        team.send(team.author, "PATCH /accounts/A", correction).body("operations.writes", contains(true));

        assertThat(team.toolNames()).isEmpty();
    }

    @Test
    void takingANameFirstCapturesNobodysCredential() {
        team.send(team.administrator, "PUT /secrets/KEY", "{'value': 'x'}")
                .statusCode(409)
                .body("detail", containsString("author@example.com"));
        team.apply(team.administrator, "{'accounts': [{'name': 'A', 'url': '%s'}]}".formatted(upstream.url()))
                .body("errors[0].detail", containsString("belongs to author"));
        team.send(team.author, "PATCH /secrets/KEY", "{'owner': 'colleague@example.com'}")
                .statusCode(403);

        team.send(team.administrator, "PUT /secrets/KEY", "{'value': 'x', 'owner': 'author@example.com'}")
                .statusCode(204);
    }
}
