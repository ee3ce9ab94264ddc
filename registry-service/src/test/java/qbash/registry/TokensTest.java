package qbash.registry;

import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.common.internal.Caller;

@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class TokensTest {
    private Team team;
    private String server;

    @BeforeEach
    void found() {
        team = new Team();
        server = team.send(team.author, "POST /servers", "{'name': 'S', 'slug': 'SLUG', 'access': 'organization'}")
                .extract()
                .path("id");
    }

    @Test
    void peopleSeeAndRevokeTheirOwnAndAServersOwnerAllOfItsTokens() {
        String authors = create(team.author, "{'server': 'SLUG'}");
        String colleagues = create(team.colleague, "{'server': 'SLUG'}");
        String key = create(team.colleague, "{}");

        team.send(team.colleague, "GET /tokens?server=SLUG").body("results.id", contains(colleagues));
        team.send(team.author, "GET /tokens?server=SLUG").body("results.id", contains(authors, colleagues));
        team.send(team.colleague, "DELETE /tokens/" + authors).statusCode(404);
        team.send(team.author, "DELETE /tokens/" + key).statusCode(404);
        team.send(team.author, "DELETE /tokens/" + colleagues).statusCode(204);
        team.send(team.author, "DELETE /tokens/" + colleagues).statusCode(204);

        team.send(team.administrator, "GET /tokens").body("results.id", contains(authors, key));
        team.send(team.author, "GET /audit?kind=token&subject=" + server)
                .body("results.action", contains("revoked", "created", "created"));
    }

    @Test
    void deletingAServerEndsItsTokens() {
        create(team.colleague, "{'server': 'SLUG'}");

        team.send(team.author, "DELETE /servers/SLUG?dry_run=true").statusCode(200);
        team.send(team.colleague, "GET /tokens").body("results.server", contains(team.slug));
        team.send(team.author, "DELETE /servers/SLUG").statusCode(200);
        team.send(team.colleague, "GET /tokens").body("results", empty());
    }

    @Test
    void anAdministratorMakesTokensForServiceAccountsAndNotForPeople() {
        team.send(team.administrator, "POST /members", "{'name': 'Robot', 'service_account': true}")
                .statusCode(201);

        team.send(team.author, "POST /tokens", "{'for': 'Robot'}").statusCode(403);
        team.send(team.administrator, "POST /tokens", "{'for': 'author@example.com'}")
                .statusCode(403);
        create(team.administrator, "{'for': 'Robot', 'expires_at': '2999-01-01T02:00:00+02:00'}");

        team.send(team.administrator, "GET /tokens")
                .body("results.owner", contains("Robot"), "results.expires_at", contains("2999-01-01T00:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2001-01-01T00:00:00Z", "tomorrow", "2999-01-01", "+999999-01-01T00:00:00Z"})
    void anExpiryIsATimeToCome(String time) {
        team.send(team.author, "POST /tokens", "{'expires_at': '%s'}".formatted(time))
                .statusCode(400)
                .body("detail", containsString("expires_at"));
    }

    private String create(Caller caller, String body) {
        return team.send(caller, "POST /tokens", body).statusCode(201).extract().path("id");
    }
}
