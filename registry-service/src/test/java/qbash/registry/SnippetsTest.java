package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import qbash.contracts.credential.Authentication;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.Admission;
import qbash.contracts.packages.Consent;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.Program;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.testing.InternalCalls;

/** A server's code mode, and the runs that it starts. */
@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class SnippetsTest {
    private static final String CODE = "import qbash\nqbash.output('mine')";

    private final UUID tokenId = UUID.randomUUID();
    private Team team;

    @BeforeEach
    void found() {
        team = new Team();
        team.apply("""
                {'folders': [{'name': 'F', 'access': 'organization'}],
                 'tasks': [{'name': 'Work', 'script': '', 'concurrency': 1, 'inputs': [{'name': 'notes', 'type': 'memory'}]}],
                 'servers': [{'name': 'S', 'slug': 'SLUG', 'access': 'organization', 'code_mode': true, 'sources': [{'task': 'Work'}]}]}
                """).statusCode(200);
    }

    @Test
    void runCodeWritesIfAToolDoesAndSaysWhereSignaturesAre() {
        assertThat(team.toolNames()).containsExactly("work", "run_code", "check_task_status", "get_task_logs");
        assertThat(tool("run_code").operation().writes()).isTrue();
        team.send(team.author, "GET /manifest/export").body(containsString("code_mode"));

        change("{'tool_search': true, 'sources': [{'folder': 'F', 'tools': 'read'}]}")
                .statusCode(200);

        assertThat(team.toolNames()).contains("check_task_status", "get_task_logs");
        assertThat(tool("run_code").operation().writes()).isFalse();
        assertThat(tool("run_code").operation().description()).contains("describe_tool");
    }

    @Test
    void aSourcesToolCanHaveItsNameOnlyWithoutCodeMode() {
        String clash = "'sources': [{'task': 'Work', 'overrides': {'work': {'name': 'run_code'}}}]";

        change("{%s}".formatted(clash)).statusCode(400).body(containsString("give it a prefix"));
        change("{'code_mode': false, %s}".formatted(clash)).statusCode(200);

        assertThat(tool("run_code").target()).isEqualTo(new Target.Task(null));
    }

    @Test
    void itRunsWithNoNetworkOrPackagesAndOnlyItsCallerSeesIt() {
        Lease lease = snippet();
        assertThat(lease.program()).isEqualTo(Program.of(CODE));
        Runner.write(lease).body("blocked", equalTo(false));
        Runner.finish(lease, AttemptResult.success(JsonText.of("mine"))).statusCode(204);

        String run = "GET /runs/" + lease.attempt().runId();
        team.send(team.colleague, run).body("mode", equalTo("code"), "output", equalTo("mine"));
        team.send(team.colleague, run + "/inputs").body("code", equalTo(CODE));
        for (String part : List.of("", "/inputs", "/steps", "/logs", "/files")) {
            team.send(team.colleague, run + part).statusCode(200);
            team.send(team.author, run + part).statusCode(404);
            team.send(team.administrator, run + part).statusCode(404);
        }
        team.send(team.administrator, "GET /runs").body("results", empty());
    }

    @Test
    void itIsAdmittedToItsServerOnlyWhileItsCallerIs() {
        Lease lease = snippet();
        Admission admission = InternalCalls.read(Runner.admit(lease), Admission.class);
        assertThat(admission.packageKey().id())
                .isEqualTo(tool("run_code").source().id());
        assertThat(admission.running().snippetTokenId()).isEqualTo(tokenId);

        change("{'access': 'private'}").statusCode(200);

        Runner.admit(lease).statusCode(403);
        Runner.finish(lease, AttemptResult.success(null));
    }

    @Test
    void itsTasksRunLiveWithinTheirConcurrencyAndEndWithIt() {
        Lease lease = snippet();
        List<UUID> ids = Stream.generate(() -> child(lease, null)).limit(3).toList();
        Lease first = Runner.claimChild(lease, ids.get(0));
        Runner.write(first).body("blocked", equalTo(false));
        assertThat(Runner.claimChild(lease, ids.get(1))).isNull();

        Runner.finish(first, AttemptResult.success(JsonText.of("mine")));
        assertThat(Runner.claimChild(lease, ids.get(1))).isNotNull();
        Runner.finish(lease, AttemptResult.LOST).statusCode(204);

        team.send(team.colleague, "GET /runs/" + lease.attempt().runId()).body("status", equalTo("error"));
        team.send(team.author, "GET /runs/" + ids.get(0)).body("mode", equalTo("live"), "output", nullValue());
        team.send(team.author, "GET /runs/" + ids.get(1)).body("status", equalTo("stopped"));
        team.send(team.author, "GET /runs/" + ids.get(2)).body("status", equalTo("cancelled"));
    }

    @Test
    void itsTaskActsAsTheCallerOnlyAsFarAsTheTokenAllowedThatTask() {
        Source mail = new Source(Source.Kind.ACCOUNT, UUID.randomUUID(), "Mail", Source.Acts.AS_CALLER);
        Lease lease = snippet();
        Set<String> consent = Set.copyOf(Consent.forTask(tool("work").source().id(), Consent.toActAt(mail, false)));
        Lease child = Runner.claimChild(lease, child(lease, consent));

        actAt(lease, mail, true).statusCode(204);
        actAt(child, mail, false).statusCode(204);
        actAt(child, mail, true).statusCode(403);
        Runner.finish(lease, AttemptResult.success(null));
    }

    @Test
    void oneKeyGivesOneRunOfOneSnippet() {
        UUID id = UUID.randomUUID();
        start(id, "key", CODE).statusCode(200);

        start(id, "key", CODE).body("execution_id", equalTo(id.toString()));
        start(id, "key", "other").body("code", equalTo("idempotency_key_reused"));
        Runner.finish(Runner.claim(id), AttemptResult.success(null));
    }

    private Lease snippet() {
        UUID id = UUID.randomUUID();
        start(id, null, CODE).statusCode(200);
        return Runner.claim(id);
    }

    private ValidatableResponse start(UUID id, String key, String code) {
        CallContext context = new CallContext(
                team.colleague,
                Authentication.SERVER_TOKEN,
                tokenId,
                tool("run_code").source().id(),
                null,
                0,
                0,
                key);
        return InternalCalls.call(
                RunApi.class, api -> api.startSnippet(new RunMessages.StartSnippet(id, context, code, null)));
    }

    /** It is lent a folder that the snippet's caller can use, and that the server does not serve. */
    private UUID child(Lease parent, Set<String> consent) {
        RunMessages.Start request = Launch.PLAIN
                .under(parent.attempt())
                .allowing(consent)
                .request(
                        team.colleague,
                        tool("work").source().id(),
                        Json.object().put("notes", "F"));
        InternalCalls.call(RunApi.class, api -> api.start(request)).statusCode(200);
        return request.runId();
    }

    private static ValidatableResponse actAt(Lease lease, Source account, boolean writes) {
        return InternalCalls.call(
                RunApi.class, api -> api.makePersonal(new RunMessages.PersonalUse(lease.attempt(), account, writes)));
    }

    private Tool tool(String name) {
        return team.tools().stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private ValidatableResponse change(String json) {
        return team.send(team.author, "PATCH /servers/SLUG", json);
    }
}
