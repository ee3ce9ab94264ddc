package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static qbash.registry.Runner.admit;
import static qbash.registry.Runner.claim;
import static qbash.registry.Runner.finish;
import static qbash.registry.Runner.runner;
import static qbash.registry.Runner.write;
import static qbash.testing.Eventually.eventually;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import qbash.contracts.event.CloudEvent;
import qbash.contracts.event.RunEvent;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.LeaseMessages.Claim;
import qbash.contracts.run.LeaseMessages.Finish;
import qbash.contracts.run.LeaseMessages.Lease;
import qbash.contracts.run.LeaseMessages.Renew;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunGroup;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.Step;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.testing.InternalCalls;

/** The registry's side of a run, with the test as both gateway and runner. */
@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class RunsTest {
    private static final String TASK =
            "{\"tasks\": [{\"name\": \"t\", \"script\": \"%s\", \"inputs\": [{\"name\": \"n\", \"type\": \"number\", \"default\": 5}]}]}";

    @Inject
    Session session;

    private Team team;
    private UUID task;

    @BeforeEach
    void found() {
        team = new Team();
        task = UUID.fromString(team.apply(TASK.formatted("first")).extract().path("changes[0].id"));
    }

    @Test
    void aRunKeepsItsRevisionAndIsClaimedAndFinishedOnce() {
        UUID id = start();
        team.apply(TASK.formatted("second")).statusCode(200);

        Lease lease = claim(id);
        assertThat(lease.program().script()).isEqualTo("first");
        assertThat(lease.program().inputs().json()).isEqualTo("{\"n\":5}");
        assertThat(Runner.isHeld(id)).isTrue();

        finish(lease, AttemptResult.success(new JsonText("\"kept\""))).statusCode(204);
        finish(lease, AttemptResult.success(new JsonText("\"late\""))).statusCode(409);
        view(team.author, id).body("status", equalTo("success"), "output", equalTo("kept"));
    }

    @Test
    void anAttemptThatLostItsLeaseCanDoNothingMore() {
        UUID id = start();
        Lease old = claim(id);
        admit(old).statusCode(200);
        finish(old, AttemptResult.LOST).statusCode(204);
        Lease current = claim(id);

        for (ValidatableResponse refused : List.of(
                admit(old),
                write(old),
                runner("renew", new Renew(old.attempt(), List.of())),
                finish(old, AttemptResult.success(null)))) {
            refused.body("code", equalTo("lease_lost"));
        }
        write(current).statusCode(200);
        finish(current, AttemptResult.LOST).statusCode(204);
        view(team.author, id)
                .body(
                        "status",
                        equalTo("error"),
                        "attempts",
                        equalTo(2),
                        "error.message",
                        containsString("step 4 (send on Mail)"));
    }

    @Test
    void aStopReachesTheRunnerAndEndsItsWrites() {
        UUID queued = start();
        Lease lease = claim(start());

        stop(queued).body("status", equalTo("cancelled"));
        stop(lease.attempt().runId()).body("status", equalTo("terminating"));

        runner("renew", new Renew(lease.attempt(), List.of())).body("stop", equalTo(true));
        write(lease).body("code", equalTo("run_stopped"));
        finish(lease, AttemptResult.STOPPED).statusCode(204);
        view(team.author, lease.attempt().runId()).body("status", equalTo("stopped"));
    }

    @Test
    void anOrganizationsBacklogDoesNotHoldUpAnothers() {
        Runner.drain();
        List<UUID> backlog = List.of(start(), start(), start());
        found();
        UUID single = start();

        List<UUID> order =
                Stream.generate(() -> claim(null).attempt().runId()).limit(4).toList();

        assertThat(order).containsExactly(backlog.get(0), single, backlog.get(1), backlog.get(2));
        assertThat(Runner.isHeld(null)).isTrue();
    }

    @Test
    void aMembersBacklogDoesNotHoldUpAColleagues() {
        Runner.drain();
        List<UUID> backlog = List.of(start(), start(), start());
        UUID single = start(team.administrator, task);

        List<UUID> order =
                Stream.generate(() -> claim(null).attempt().runId()).limit(4).toList();

        assertThat(order).containsExactly(backlog.get(0), single, backlog.get(1), backlog.get(2));
    }

    @Test
    void aRunnerGetsNoRunOfThoseWhoHaveTheirShareOfIt() {
        Runner.drain();
        RunGroup first = claim(start()).group();
        UUID sameTask = start();
        UUID otherTask = start(
                team.author,
                UUID.fromString(team.apply("{'tasks': [{'name': 'other', 'script': ''}]}")
                        .extract()
                        .path("changes[0].id")));
        UUID otherMember = start(team.administrator, task);

        assertThat(claimAllBut(first.wholeOrganization())).isEmpty();
        assertThat(claimAllBut(first.wholeMember())).containsExactly(otherMember);
        assertThat(claimAllBut(first)).containsExactly(otherTask);
        assertThat(claimAllBut(new RunGroup(UUID.randomUUID(), null, null))).containsExactly(sameTask);
    }

    private static List<UUID> claimAllBut(RunGroup excluded) {
        return Stream.generate(() -> runner("claim", new Claim(null, List.of(excluded))))
                .takeWhile(answer -> InternalCalls.read(answer, Lease.class) != null)
                .map(answer -> InternalCalls.read(answer, Lease.class).attempt().runId())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"SUCCESS, had succeeded", "ERROR, had ended with an error", "RUNNING, whose outcome is unknown"})
    void aLostRunSaysWhatBecameOfItsLatestWrite(Step.Status status, String words) {
        Lease lease = claim(start());
        write(lease).statusCode(200);
        Step step = new Step(4, null, "send on Mail", status, Instant.now(), null, null, null, null, false, null);

        runner("finish", new Finish(lease.attempt(), AttemptResult.LOST, 0, List.of(step), Duration.ZERO))
                .statusCode(204);

        view(team.author, lease.attempt().runId())
                .body("error.message", containsString("step 4 (send on Mail), " + words));
    }

    @Test
    void aRunIsHiddenFromColleaguesAndOutsiders() {
        UUID id = claim(start()).attempt().runId();

        view(team.administrator, id).statusCode(200);
        for (Caller other : List.of(team.colleague, new Team().administrator)) {
            view(other, id).statusCode(404);
            Team.as(other).get("/api/v1/runs/" + id + "/logs").then().statusCode(404);
            Team.as(other).post("/api/v1/runs/" + id + "/stop").then().statusCode(404);
        }
    }

    @Test
    void theRelaySendsWhatACrashLeftInTheOutbox() {
        UUID id = claim(start()).attempt().runId();
        // Addressed to the registry's own topic, so that its arrival shows. Each line is there twice, and out of order.
        for (int line : List.of(2, 1, 2, 1)) {
            CloudEvent event = CloudEvent.of(
                    Service.RUNNER,
                    team.author.organizationId(),
                    new RunEvent.Logged(id, 1, line, List.of("line " + line)),
                    null);
            QuarkusTransaction.requiringNew()
                    .run(() -> session.createNativeMutationQuery("""
                            insert into outbox (id, organization_id, topic, key, value, created_at) values (:id, :organization, 'qbash.run.events', 'key', :value, now() - interval '1 minute')
                            """)
                            .setParameter("id", event.id())
                            .setParameter("organization", event.organization())
                            .setParameter("value", Json.text(event))
                            .executeUpdate());
        }

        eventually(() -> assertThat(QuarkusTransaction.requiringNew()
                        .call(() -> session.createNativeQuery("select id from outbox", UUID.class)
                                .list()))
                .isEmpty());
        eventually(() -> Team.as(team.author)
                .get("/api/v1/runs/" + id + "/logs")
                .then()
                .body("lines", contains("line 1", "line 2")));
    }

    @Test
    void aTaskIsDeletedWithItsRunsOnceTheyHaveEnded() {
        Lease lease = claim(start());
        team.send(team.author, "DELETE /tasks/t").statusCode(409).body("detail", containsString("unfinished runs"));

        finish(lease, AttemptResult.success(null)).statusCode(204);
        team.send(team.author, "DELETE /tasks/t?dry_run=true").statusCode(200);
        view(team.author, lease.attempt().runId()).statusCode(200);
        team.send(team.author, "DELETE /tasks/t").statusCode(200);

        view(team.author, lease.attempt().runId()).statusCode(404);
    }

    private UUID start() {
        return start(team.author, task);
    }

    private static UUID start(Caller caller, UUID taskId) {
        RunMessages.Start request = Launch.PLAIN.request(caller, taskId, Json.object());
        InternalCalls.call(RunApi.class, api -> api.start(request)).body("status", equalTo("queued"));
        return request.runId();
    }

    private ValidatableResponse stop(UUID id) {
        return Team.as(team.author).post("/api/v1/runs/" + id + "/stop").then();
    }

    private static ValidatableResponse view(Caller caller, UUID id) {
        return Team.as(caller).get("/api/v1/runs/" + id).then();
    }
}
