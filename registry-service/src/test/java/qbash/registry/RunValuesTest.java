package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;
import static qbash.registry.Runner.claim;
import static qbash.registry.Runner.claimChild;
import static qbash.registry.Runner.finish;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInToolApi;
import qbash.contracts.connector.ConnectorMessages;
import qbash.contracts.connector.ResultFileApi;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.operation.CallingRun;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Source;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Finish;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.OutputRange;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunView;
import qbash.contracts.run.Step;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Window;
import qbash.registry.execution.approval.ApprovalRetention;
import qbash.registry.execution.run.RunRetention;
import qbash.registry.execution.run.StoredCredentialMasker;
import qbash.runtime.storage.Sql;
import qbash.testing.InternalCalls;

/** A run's output, files and steps: how they are read, and who gets them. */
@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class RunValuesTest {
    private static final String LONG_TEXT = "a\"🎉\0’\n".repeat(60_000);
    private static final String REQUEST = "{\"headers\":{\"authorization\":\"Bearer private\"},\"text\":\"kept\"}";

    @Inject
    Sql sql;

    @Inject
    RunRetention retention;

    @Inject
    StoredCredentialMasker credentials;

    @Inject
    ApprovalRetention approvalRetention;

    private Team team;
    private UUID task;

    @BeforeEach
    void found() {
        team = new Team();
        task("'retries': 0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void windowsOfALongOutputComeFromItsPartsAlone(boolean storedWithoutParts) {
        UUID id = succeed(JsonText.of(LONG_TEXT));
        if (storedWithoutParts) {
            sql.update("delete from run_output_part where owner_id = ?1", id);
            window(id, 0, 1);
        }
        sql.update("update run_payload set output = repeat('1', 1000000) where run_id = ?1", id);

        for (int offset : List.of(0, 65_535, 65_536, 310_000, 359_999, 360_000, 999_999_999)) {
            assertThat(window(id, offset, 50_000)).isEqualTo(Window.of(LONG_TEXT, offset, 50_000));
        }
        assertThat(tool("get_task_result", Map.of("execution_id", id, "output_offset", 131_070)))
                .isEqualTo("a\"🎉\0’");
        assertThat(json(tool("get_task_log", Map.of("execution_id", id)))
                        .path("output_characters")
                        .asInt())
                .isEqualTo(360_000);
    }

    @Test
    void aShortOutputComesInWindowsToo() {
        assertThat(window(succeed(new JsonText("[1,\"🎉\"]")), 3, 2)).isEqualTo(new Window("\"🎉", 7, 5));
    }

    @Test
    void anOutputThatIsNotKeptLosesItsParts() {
        task("'data_logging': 'none'");
        UUID id = succeed(JsonText.of(LONG_TEXT));
        String parts = "select position from run_output_part where owner_id = ?1";
        assertThat(sql.list(Integer.class, parts, id)).isNotEmpty();

        sql.update("update run_payload set expires_at = now() - interval '1 minute' where run_id = ?1", id);
        retention.wipeValues();

        assertThat(sql.list(Integer.class, parts, id)).isEmpty();
    }

    @Test
    void aFileThatACallerSendsByItsContentIsKeptFromTheTasksEditors() {
        Lease lease = claim(start(team.colleague, "{'data': {'name': 'pay.csv', 'text': 'private'}}", Launch.PLAIN));
        String run = "GET /runs/" + lease.attempt().runId();
        String sent = json(lease.program().inputs().json()).at("/data/file_id").asText();
        String copy = write(lease, "copy.csv");
        finish(lease, AttemptResult.success(JsonText.of("private")));

        for (String file : List.of(sent, copy)) {
            download(team.colleague, file).statusCode(200);
            download(team.author, file).statusCode(404);
            download(team.administrator, file).statusCode(404);
        }
        team.send(team.author, run).statusCode(200).body(not(containsString("private")));
        List.of("/files", "/steps", "/logs")
                .forEach(part -> team.send(team.author, run + part).statusCode(403));
    }

    @Test
    void filesOfBindingsAndChildrenReachTheCallerOnlyThroughTheOutput() {
        Lease root = claim(start(team.colleague, "{}", Launch.PLAIN));
        Lease child = claimChild(
                root,
                start(team.colleague, "{'data': {'name': 'given', 'text': 'x'}}", Launch.PLAIN.under(root.attempt())));
        write(root, "own");
        String handedBack = write(child, "handed back");
        List<String> kept = List.of(
                json(child.program().inputs().json()).at("/data/file_id").asText(),
                write(child, "of the child"),
                InternalCalls.call(
                                ResultFileApi.class,
                                api -> api.append(new ConnectorMessages.ResultPart(
                                        team.colleague, running(root), null, "of a connector", null, "eA==", true)))
                        .statusCode(200)
                        .extract()
                        .path("file_id"));
        finish(child, AttemptResult.success(JsonText.of(kept)));
        finish(root, AttemptResult.success(JsonText.of(Map.of("file_id", handedBack))));
        String list = "GET /runs/" + root.attempt().runId() + "/files";

        team.send(team.colleague, list).body("results.name", containsInAnyOrder("own", "handed back"));
        download(team.colleague, handedBack).statusCode(200);
        for (String file : kept) {
            download(team.colleague, file).statusCode(404);
            download(team.author, file).statusCode(200);
        }
        team.send(team.author, list).body("results.size()", equalTo(5));
    }

    @Test
    void aPreviewsBlockedWriteIsKeptWithoutItsCredential() {
        Lease preview = claim(start(team.author, "{}", Launch.PREVIEW));
        InternalCalls.call(
                RunApi.class,
                api -> api.allowWrite(
                        new RunMessages.Write(preview.attempt(), 1, "POST on example.com", new JsonText(REQUEST))));
        finish(preview, AttemptResult.success(null));

        team.send(team.author, "GET /runs/" + preview.attempt().runId())
                .body("blocked.writes.inputs.text", contains("kept"))
                .body(not(containsString("private")));
    }

    @Test
    void credentialsAreTakenOutOfStoredStepsAndSettledCalls() {
        Lease lease = claim(start(team.author, "{}", Launch.PLAIN));
        UUID id = lease.attempt().runId();
        Step step =
                new Step(1, null, "GET", Step.Status.SUCCESS, Instant.now(), null, REQUEST, null, null, false, null);
        Runner.runner(
                "finish", new Finish(lease.attempt(), AttemptResult.success(null), 0, List.of(step), Duration.ZERO));
        sql.update("insert into run_to_mask values (?1)", id);
        sql.update("""
                insert into approval (id, organization_id, account_id, operation, requested_by, own, caller_decides, authentication,
                                      arguments, keeps_arguments, status, expires_at)
                select gen_random_uuid(), organization_id, task_id, 'send', started_by, false, false, 'KEY', ?2, true, state, now() + interval '1 day'
                from run, unnest(array['DENIED', 'PENDING']) state where id = ?1
                """, id, REQUEST);

        credentials.maskRuns();
        approvalRetention.maskHeldCalls();

        eventually(() -> {
            team.send(team.author, "GET /runs/" + id + "/steps")
                    .body("results.inputs.text", contains("kept"))
                    .body(not(containsString("private")));
            assertThat(sql.list(
                            String.class, "select arguments from approval where account_id = ?1 order by status", task))
                    .containsExactly(REQUEST.replace("Bearer private", "[redacted]"), REQUEST);
        });
    }

    private void task(String keys) {
        task = UUID.fromString(
                team.apply("""
                        {'tasks': [{'name': 't', 'script': '', 'access': 'organization', 'uses': {'tasks': ['t']},
                                    'inputs': [{'name': 'data', 'type': 'file'}], %s}]}
                        """.formatted(keys)).statusCode(200).extract().path("changes[0].id"));
    }

    private UUID start(Caller caller, String inputs, Launch launch) {
        RunMessages.Start request = launch.request(caller, task, json(inputs.replace('\'', '"')));
        InternalCalls.call(RunApi.class, api -> api.start(request)).statusCode(200);
        return request.runId();
    }

    private UUID succeed(JsonText output) {
        Lease lease = claim(start(team.author, "{}", Launch.PLAIN));
        finish(lease, AttemptResult.success(output)).statusCode(204);
        return lease.attempt().runId();
    }

    private Window window(UUID id, int offset, int length) {
        RunView run = InternalCalls.read(
                Team.as(team.author)
                        .header(OutputRange.HEADER, new OutputRange(offset, length).toString())
                        .get("/api/v1/runs/" + id)
                        .then(),
                RunView.class);
        assertThat(run.output()).isNull();
        return run.outputWindow();
    }

    private String tool(String name, Map<String, ?> arguments) {
        Invocation call =
                new Invocation(InternalCalls.context(team.author), Source.FILES, name, false, Json.tree(arguments));
        return InternalCalls.call(BuiltInToolApi.class, api -> api.call(new BuiltInCall(call, 10)))
                .statusCode(200)
                .extract()
                .path("result.content[0].text");
    }

    private String write(Lease lease, String name) {
        JsonNode file = Json.object().put("name", name).put("text", "private");
        Invocation call = new Invocation(
                InternalCalls.context(team.colleague, running(lease)), Source.FILES, "files_write", false, file);
        String reference = InternalCalls.call(BuiltInToolApi.class, api -> api.call(new BuiltInCall(call, 10)))
                .statusCode(200)
                .extract()
                .path("result.content[0].text");
        return json(reference).get("file_id").asText();
    }

    private static CallingRun running(Lease lease) {
        return new CallingRun(lease.attempt(), 0, false, false);
    }

    private ValidatableResponse download(Caller caller, String fileId) {
        return team.send(caller, "GET /files/" + fileId + "/content");
    }
}
