package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.nullValue;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import qbash.contracts.connector.ApprovalApi;
import qbash.contracts.connector.ApprovalMessages;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.credential.Authentication;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.model.ModelUsageApi;
import qbash.contracts.model.Question;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.CallingRun;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.contracts.service.Caller;
import qbash.registry.execution.run.QuestionService;
import qbash.testing.InternalCalls;

/** Held calls, questions and spending, from the internal routes that store them to the API that shows them. */
@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class HeldCallStorageTest {
    private final UUID serverId = UUID.randomUUID();

    @Inject
    QuestionService questions;

    private Team team;
    private UUID account;
    private UUID task;

    @BeforeEach
    void found() {
        team = new Team();
        List<String> ids = team.apply("""
    {'accounts': [{'name': 'A', 'url': 'https://a.example/mcp', 'disconnected': true}], 'tasks': [{'name': 't', 'script': ''}]}
    """).statusCode(200).extract().path("changes.id");
        account = UUID.fromString(ids.getFirst());
        task = UUID.fromString(ids.getLast());
    }

    @Test
    void aClientsCallIsListedWithoutItsArgumentsAndClaimedOnceApproved() {
        UUID older = hold(null).id();
        UUID newer = hold(null).id();

        String cursor = team.send(team.author, "GET /approvals?status=pending&limit=1")
                .body("results.id", contains(newer.toString()), "results[0].arguments", nullValue())
                .extract()
                .path("cursor");
        team.send(team.author, "GET /approvals?limit=1&cursor=" + cursor.replace("=", "%3D"))
                .body("results.id", contains(older.toString()));
        team.send(team.colleague, "GET /approvals").body("results", hasSize(2));
        team.send(team.author, "GET /inbox").body("results.count", contains(2));

        team.send(team.author, "POST /approvals/%s/deny".formatted(older), "{'reason': 'No'}")
                .body("status", equalTo("denied"), "reason", equalTo("No"));
        team.send(team.author, "GET /inbox").body("results", hasSize(1));
        team.send(team.author, "POST /approvals/%s/approve".formatted(newer))
                .body("status", equalTo("approved"), "arguments.to", equalTo("x"));
        team.send(team.author, "GET /inbox").body("results", hasSize(0));
        InternalCalls.call(ApprovalApi.class, api -> api.claim())
                .body("find { it.id == '%s' }.arguments.to".formatted(newer), equalTo("x"));
        InternalCalls.call(ApprovalApi.class, api -> api.settle(new ApprovalMessages.Settled(newer, null, null)));
        team.send(team.author, "GET /approvals/" + newer).body("status", equalTo("started"));
    }

    @Test
    void aRunsStepIsHeldOnceAndCancelledWhenTheAccountMoves() {
        Lease lease = startRun();
        CallingRun running = new CallingRun(lease.attempt(), 0, false, false);
        UUID id = hold(running).id();
        assertThat(hold(running).id()).isEqualTo(id);

        team.send(team.author, "PATCH /accounts/A", "{'url': 'https://b.example/mcp'}")
                .statusCode(200);

        team.send(team.author, "GET /approvals/" + id).body("status", equalTo("cancelled"));
        Runner.finish(lease, AttemptResult.success(null));
    }

    @Test
    void aQuestionIsAnsweredOnceAndOnlyByWhoeverStartedTheRun() {
        Lease lease = startRun();
        UUID runId = lease.attempt().runId();
        Question question = new Question(UUID.randomUUID(), "Which?", List.of());
        String answer = "{'gate_id': '%s', 'value': 7}".formatted(question.gateId());
        assertThat(questions.ask(lease.attempt(), 1, question)).isEmpty();
        team.send(team.author, "GET /runs/" + runId).body(containsString("Which?"));

        team.send(team.administrator, "POST /runs/%s/answer".formatted(runId), answer)
                .statusCode(404);
        team.send(team.author, "POST /runs/%s/answer".formatted(runId), answer).statusCode(200);
        team.send(team.author, "POST /runs/%s/answer".formatted(runId), answer).statusCode(404);

        assertThat(questions.ask(lease.attempt(), 1, question))
                .map(JsonText::json)
                .contains("7");
        Runner.finish(lease, AttemptResult.success(null));
    }

    @Test
    void spendingIsShownToTheSpenderTheAccountsOwnerAndAdministrators() {
        for (Caller spender : List.of(team.colleague, team.colleague, team.administrator)) {
            InternalCalls.call(
                    ModelUsageApi.class,
                    api -> api.add(new Chat.Spending(spender, null, account, "m", new Chat.Usage(3, 1))));
        }

        team.send(team.colleague, "GET /usage")
                .body("results.input_tokens", contains(6), "results.account", contains("A"));
        team.send(team.author, "GET /usage").body("results.calls", contains(2, 1));
        team.send(team.administrator, "GET /usage").body("results.calls", contains(2, 1));
    }

    private Lease startRun() {
        RunMessages.Start request = Launch.PLAIN.request(team.author, task, Json.object());
        InternalCalls.call(RunApi.class, api -> api.start(request)).statusCode(200);
        return Runner.claim(request.runId());
    }

    private CallExecution hold(CallingRun running) {
        CallContext context =
                new CallContext(team.colleague, Authentication.PLATFORM_KEY, null, serverId, running, 1, 0, null);
        Invocation call = new Invocation(
                context,
                new Source(Source.Kind.ACCOUNT, account, "A"),
                "send",
                true,
                Json.object().put("to", "x"));
        return InternalCalls.read(
                InternalCalls.call(
                        ApprovalApi.class,
                        api -> api.hold(new ApprovalMessages.Hold(call, true, false, List.of(), false))),
                CallExecution.class);
    }
}
