package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.hibernate.Session;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInToolApi;
import qbash.contracts.credential.Authentication;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.registry.tools.definition.BuiltInToolsets;
import qbash.testing.InternalCalls;
import qbash.testing.MockUpstream;

/** Which of a server's tools need their caller's consent, and what a token is given when it is made. */
@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class OwnAccessTest {
    private static final MockUpstream.Behaviour UNUSED = _ -> {};

    @Inject
    Session session;

    private Team team;
    private MockUpstream upstream;

    @BeforeEach
    void found() throws IOException {
        team = new Team();
        upstream = new MockUpstream().tool("look", true, UNUSED).tool("send", false, UNUSED);
        team.apply("""
                {'secrets': [{'name': 'KEY', 'value': 'the-teams-key'}],
                 'folders': [{'name': 'F'}],
                 'accounts': [{'name': 'Mail', 'url': '%1$s', 'headers': {'Authorization': 'Bearer $secret.KEY'}},
                              {'name': 'Who', 'url': '%1$s'}],
                 'tasks': [{'name': 'Plain', 'script': '', 'uses': {'accounts': ['Mail'], 'folders': ['F']}},
                           {'name': 'Own', 'script': '', 'uses': {'tasks': ['Outer'], 'accounts': [{'name': 'Mail', 'each_caller': true, 'tools': 'read'}]}},
                           {'name': 'Outer', 'script': '', 'uses': {'tasks': ['Own']}},
                           {'name': 'Borrow', 'script': '', 'inputs': [{'name': 'notes', 'type': 'memory'}]}],
                 'servers': [{'name': 'S', 'slug': 'SLUG', 'access': 'organization'}]}
                """.formatted(upstream.url())).statusCode(200);
        // The token service cannot ask this registry who is calling, so the upstream is not read with $auth.token.
        team.send(team.author, "POST /accounts/Who/disconnect").statusCode(200);
        team.send(team.author, "PATCH /accounts/Who", "{'headers': {'Authorization': 'Bearer $auth.token'}}")
                .statusCode(200);
    }

    @AfterEach
    void close() {
        upstream.close();
    }

    @Test
    void aTokenIsMarkedWhileItsOwnerCannotUseItsServer() {
        team.send(team.colleague, "POST /tokens", "{'server': 'SLUG'}").statusCode(201);
        team.send(team.author, "GET /tokens?server=SLUG").body("results[0].access_lost", nullValue());

        team.send(team.author, "PATCH /servers/SLUG", "{'access': 'private'}").statusCode(200);

        team.send(team.author, "GET /tokens?server=SLUG").body("results.access_lost", contains(true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            | {'task': 'Plain'}, {'account': 'Mail'}, {'folder': 'F'} |
            | {'general': 'files'} | list_files read_file
            {'general': 'tasks', 'tools': ['list_tasks']} | {'general': 'tasks', 'tools': ['list_tasks', 'save_task']} | save_task
            {'general': 'tasks', 'tools': ['list_tasks']} | {'general': 'tasks', 'tools': ['save_task'], 'overrides': {'save_task': {'name': 'list_tasks'}}} | list_tasks
            {'general': 'files'} | {'general': 'files', 'prefix': 'f'} |
            {'account': 'Mail'} | {'account': 'Mail', 'each_caller': true} | look send
            {'account': 'Mail', 'each_caller': true, 'tools': 'read'} | {'account': 'Mail', 'each_caller': true} | send
            | {'account': 'Who', 'tools': 'read'} | look
            {'account': 'Mail', 'each_caller': true} | {'task': 'Own'}, {'task': 'Outer'} | outer own
            | {'task': 'Borrow'} | borrow
            """)
    void aTokenLacksWhatUsesItsHoldersAccessAndCameAfterIt(String before, String after, String withheld) {
        serve(before == null ? "" : before);
        create("{'server': 'SLUG'}").statusCode(201);
        serve(after);
        create("{'server': 'SLUG'}").statusCode(201);

        tokens().body("results[0].withheld_tools", withheld == null ? nullValue() : contains(withheld.split(" ")))
                .body("results[1].withheld_tools", nullValue());
    }

    @Test
    void soItDoesWhenAServedTaskOrAnAccountsContentsComeToUseIt() {
        serve("{'task': 'Plain'}, {'account': 'Who'}");
        create("{'server': 'SLUG'}").statusCode(201);

        team.send(team.author, "PATCH /tasks/Plain", "{'uses': {'tasks': ['Own']}}")
                .statusCode(200);
        serve("{'task': 'Plain'}, {'account': 'Who', 'resources': true}");

        tokens().body("results[0].withheld_tools", contains("plain", "resources and prompts of Who"));
    }

    @Test
    void itsMakerIsToldWhatItAllowsAndCanInsistOnWhatTheySaw() {
        serve("{'general': 'memories', 'tools': ['memories_get']}");
        String digest = team.send(team.colleague, "GET /servers/SLUG/own-access")
                .body("uses.description", contains("Read your memory folders, private ones included"))
                .extract()
                .path("digest");
        String asSeen = "{'server': 'SLUG', 'own_access': '%s'}".formatted(digest);

        create(asSeen).statusCode(201).body("own_access.tools", contains(List.of("memories_get")));
        team.send(team.administrator, "GET /audit?limit=1")
                .body("results[0].details.own_access", contains("general/memories/memories_get"));
        create("{'server': 'SLUG', 'own_access': 'none'}").statusCode(201).body("own_access", nullValue());
        tokens().body("results[1].withheld_tools", contains("memories_get"));
        serve("{'general': 'memories'}");
        create(asSeen).statusCode(409);
        create("{'own_access': 'none'}").statusCode(400);
    }

    @Test
    void aServiceAccountsTokenHasWhatItsAdministratorAllowedAndNoMore() {
        team.send(team.administrator, "POST /members", "{'name': 'Robot', 'service_account': true}")
                .statusCode(201);
        serve("{'general': 'files', 'tools': ['list_files']}");
        team.send(team.administrator, "POST /tokens", "{'server': 'SLUG', 'for': 'Robot'}")
                .body("own_access.tools", contains(List.of("list_files")));

        serve("{'general': 'files'}");

        tokens().body("results[0].withheld_tools", contains("read_file"));
    }

    @Test
    void aRunActsAsItsCallerOnlyAsFarAsItsTaskDidWhenATokenStartedIt() {
        serve("{'task': 'Own'}");
        UUID task = team.tools().getFirst().source().resourceId();
        Set<String> consent = Set.copyOf(team.served().ownAccess().get("own"));
        assertThat(consent).isNotEmpty();
        UUID run = UUID.randomUUID();
        InternalCalls.call(
                        RunApi.class,
                        api -> api.start(
                                Launch.PLAIN.allowing(consent).request(run, team.colleague, task, Json.object())))
                .statusCode(200);
        Lease lease = Runner.claim(run);
        Attempt attempt = lease.attempt();

        actAt(attempt, "Mail", Source.Acts.AS_CALLER, false).statusCode(204);
        actAt(attempt, "Mail", Source.Acts.AS_CALLER, true).statusCode(403);
        actAt(attempt, "Who", Source.Acts.FOR_CALLER, false)
                .statusCode(403)
                .body("detail", containsString("new token"));
        Runner.finish(lease, AttemptResult.success(null)).statusCode(204);
    }

    @Test
    void aCustomServerAnswersOnlyTheQuestionsOfRunsThatItStarted() {
        serve("{'task': 'Plain'}");
        UUID task = team.tools().getFirst().source().resourceId();
        UUID server = UUID.fromString(
                team.send(team.author, "GET /servers/SLUG").extract().path("id"));
        UUID run = UUID.randomUUID();
        InternalCalls.call(
                        RunApi.class,
                        api -> api.start(
                                Launch.PLAIN.through(server).request(run, team.colleague, task, Json.object())))
                .statusCode(200);
        Lease lease = Runner.claim(run);
        QuarkusTransaction.requiringNew()
                .run(() -> session.createNativeMutationQuery("""
                                insert into run_question (id, organization_id, run_id, root_id, attempt, step, question, expires_at)
                                select id, organization_id, id, root_id, attempt, 1, 'Sure?', now() + interval '1 day'
                                from run where id = ?1
                                """)
                        .setParameter(1, run)
                        .executeUpdate());

        answerAt(UUID.randomUUID(), run).statusCode(404);
        answerAt(server, run).statusCode(200);
        Runner.finish(lease, AttemptResult.success(null)).statusCode(204);
    }

    private ValidatableResponse answerAt(UUID server, UUID gateId) {
        Invocation answer = new Invocation(
                new CallContext(team.colleague, Authentication.SERVER_TOKEN, null, server, null, 0, 0, null),
                BuiltInToolsets.ANSWER.source(),
                BuiltInToolsets.ANSWER.name(),
                true,
                Json.object().put("gate_id", gateId.toString()).put("value", "yes"));
        return InternalCalls.call(BuiltInToolApi.class, api -> api.call(new BuiltInCall(answer, 100)));
    }

    private ValidatableResponse actAt(Attempt attempt, String account, Source.Acts acts, boolean writes) {
        UUID id = UUID.fromString(
                team.send(team.author, "GET /accounts/" + account).extract().path("id"));
        return InternalCalls.call(
                RunApi.class,
                api -> api.makePersonal(new RunMessages.PersonalUse(
                        attempt, new Source(Source.Kind.ACCOUNT, id, account, acts), writes)));
    }

    private void serve(String sources) {
        team.send(team.author, "PATCH /servers/SLUG", "{'sources': [%s]}".formatted(sources))
                .statusCode(200);
    }

    private ValidatableResponse create(String token) {
        return team.send(team.colleague, "POST /tokens", token);
    }

    private ValidatableResponse tokens() {
        return team.send(team.author, "GET /tokens?server=SLUG").statusCode(200);
    }
}
