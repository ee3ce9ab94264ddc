package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import org.hibernate.Session;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import qbash.common.internal.Caller;
import qbash.common.internal.Service;
import qbash.common.operation.Admission;
import qbash.registry.organization.Changes;
import qbash.registry.organization.Members;
import qbash.registry.secret.Secrets;
import qbash.testing.InternalCalls;

@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class AccessTest {
    private static final String MANIFEST = """
            {"folders": [{"name": "F"}], "tasks": [{"name": "t", "script": ""}],
             "servers": [{"name": "S", "slug": "SLUG", "access": "%s", "sources": [{"folder": "F"}]}]}
            """;

    @Inject
    Members members;

    @Inject
    Session session;

    @Inject
    Changes changes;

    @Inject
    Secrets secrets;

    private Team team;
    private Caller outsider;

    @BeforeEach
    void found() {
        team = new Team(members);
        outsider = new Team(members).administrator;
        team.apply(MANIFEST.formatted("private")).statusCode(200);
    }

    @Test
    void aServerAdmitsItsOwnerAndAdministratorsAndIfOpenedItsOrganization() {
        List<Caller> people = List.of(
                team.author,
                team.administrator,
                team.colleague,
                outsider,
                new Caller(team.author.organizationId(), outsider.personId()));
        assertThat(people)
                .extracting(person -> team.admit(person).extract().statusCode())
                .containsExactly(200, 200, 401, 401, 401);

        team.apply(MANIFEST.formatted("organization")).statusCode(200);
        assertThat(people)
                .extracting(person -> team.admit(person).extract().statusCode())
                .containsExactly(200, 200, 200, 401, 401);
    }

    @Test
    void othersCanNeitherEditNorUseWhatIsNotTheirs() {
        team.apply(team.colleague, MANIFEST.formatted("organization"))
                .body(
                        "errors.pointer",
                        containsInAnyOrder("/folders/0", "/tasks/0", "/servers/0/sources/0/folder", "/servers/0/slug"));
        team.apply(outsider, MANIFEST.formatted("organization")).body("errors.pointer", contains("/servers/0/slug"));

        for (Caller other : List.of(team.colleague, outsider)) {
            InternalCalls.post(Service.GATEWAY, "/internal/admissions/task", new Admission.ToTask(other, "t"))
                    .statusCode(404);
            Team.as(other)
                    .body(Map.of("server", team.slug))
                    .post("/api/v1/tokens")
                    .then()
                    .statusCode(404);
        }
    }

    @Test
    void aSourceStopsWhenItsAdderLeaves() {
        assertThat(team.tools()).isNotEmpty();

        QuarkusTransaction.requiringNew()
                .run(() -> session.createNativeMutationQuery("delete from member where person_id = :id")
                        .setParameter("id", team.author.personId())
                        .executeUpdate());

        assertThat(team.tools()).isEmpty();
    }

    @Test
    void aSecretIsItsOwnersToSetAndToReferTo() {
        changes.commit(team.author, author -> secrets.claim(author, "MINE"));

        Team.as(team.colleague)
                .body(Map.of("value", "x"))
                .put("/api/v1/secrets/MINE")
                .then()
                .statusCode(403);
        team.apply(team.colleague, "{\"accounts\": [{\"name\": \"a\", \"url\": \"http://a.invalid/$secret.MINE\"}]}")
                .body("errors[0].detail", containsString("cannot refer to the secret MINE"));
    }

    @ParameterizedTest
    @CsvSource({
        "RUNNER, /api/v1/manifest/apply",
        "RUNNER, /internal/packages",
        "RUNNER, /internal/runs/writes",
        "GATEWAY, /internal/leases/claim",
        "GATEWAY, /internal/first-administrator/keys"
    })
    void aServiceKeyOpensOnlyItsOwnRoutes(Service caller, String path) {
        InternalCalls.post(caller, path, Map.of()).statusCode(403).body("code", equalTo("service_key_refused"));
    }
}
