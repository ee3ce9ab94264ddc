package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;
import static qbash.testing.Eventually.eventually;

import io.quarkus.arc.Arc;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.hibernate.Session;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import qbash.contracts.credential.Authentication;
import qbash.contracts.event.ToolCall;
import qbash.contracts.packages.Preset;
import qbash.contracts.service.Caller;
import qbash.contracts.service.Service;
import qbash.registry.execution.calllog.CallLogWriter;

@QuarkusTest
@QuarkusTestResource(RegistryServers.class)
class CallLogTest {
    private static final String CALLS = "GET /servers/SLUG/calls";

    @Inject
    Session session;

    private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private Team team;
    private UUID server;

    @BeforeEach
    void found() {
        team = new Team();
        server = UUID.fromString(team.send(team.author, "POST /servers", "{'name': 'SLUG', 'access': 'organization'}")
                .extract()
                .path("id"));
    }

    @Test
    void callsAreStoredOnceThenFilteredPagedAndCounted() {
        ToolCall repeated = call(team.author, "a", now, 10, ToolCall.Status.SUCCESS);
        publish(
                repeated,
                repeated,
                call(team.author, "a", now, 20, ToolCall.Status.SUCCESS),
                call(team.author, "unstorable\0", now, 1, ToolCall.Status.SUCCESS),
                call(team.colleague, "a", now.minusSeconds(10), 90, ToolCall.Status.ERROR),
                call(team.colleague, "b", now.minusSeconds(20), 5, ToolCall.Status.RUNNING));
        eventually(() -> team.send(team.author, CALLS).body("results", hasSize(4)));

        team.send(team.author, CALLS + "?caller=colleague@example.com&tool=a")
                .body("results.duration_ms", contains(90), "results[0].argument_names", contains("x", "y"));
        team.send(team.author, CALLS + "?status=running").body("results.tool", contains("b"));
        team.send(team.author, CALLS + "?since=%s&until=%s".formatted(now.minusSeconds(10), now))
                .body("results.status", contains("error"));
        team.send(team.colleague, CALLS).body("results.duration_ms", contains(90, 5));
        team.send(team.colleague, CALLS + "?caller=author@example.com").body("results", empty());

        String cursor = team.send(team.author, CALLS + "?limit=1").extract().path("cursor");
        team.send(team.author, CALLS + "?cursor=" + cursor).body("results.tool", contains("a", "a", "b"));

        team.send(team.author, CALLS + "/stats")
                .body(
                        "results[0]",
                        equalTo(Map.of(
                                "tool", "a", "calls", 3, "errors", 1, "p50_ms", 20, "p95_ms", 90, "max_ms", 90)));
    }

    @Test
    void theOfficialServersCallsAreForAdministratorsAndEachCallersOwn() {
        String calls = "GET /official-server/calls";
        publish(
                call(null, Preset.OFFICIAL, team.author, "save_task", now, 1, ToolCall.Status.SUCCESS),
                call(null, null, team.author, "of_a_run", now, 1, ToolCall.Status.SUCCESS),
                call(
                        null,
                        Preset.KNOWLEDGE,
                        team.colleague,
                        "memories_get",
                        now.minusSeconds(1),
                        1,
                        ToolCall.Status.ERROR));

        eventually(() -> team.send(team.administrator, calls)
                .body("results.tool", contains("save_task", "memories_get"))
                .body("results.address", contains("/mcp", "/agent-builder/knowledge/mcp")));
        team.send(team.administrator, calls + "?address=/mcp").body("results.tool", contains("save_task"));
        team.send(team.colleague, calls).body("results.tool", contains("memories_get"));
        team.send(team.colleague, calls + "?caller=author@example.com").body("results", empty());
        team.send(team.colleague, calls + "/stats").body("results.tool", contains("memories_get"));
        team.send(team.author, calls + "/series").body("results.errors", contains(0));
        team.send(team.author, CALLS).body("results", empty());
        Team other = new Team();
        other.send(other.administrator, calls).body("results", empty());
    }

    @Test
    void aCallIsGoneAfterThirtyDays() {
        publish(
                call(team.author, "old", now.minus(Duration.ofDays(31)), 1, ToolCall.Status.SUCCESS),
                call(team.author, "young", now.minus(Duration.ofDays(29)), 1, ToolCall.Status.SUCCESS));

        eventually(() -> team.send(team.author, CALLS).body("results.tool", contains("young")));

        Arc.container().instance(CallLogWriter.class).get().sweep();
        assertThat(session.createNativeQuery("select tool from tool_call where server_id = ?1", String.class)
                        .setParameter(1, server)
                        .list())
                .containsExactly("young");
    }

    private ToolCall call(Caller caller, String tool, Instant at, long milliseconds, ToolCall.Status status) {
        return call(server, null, caller, tool, at, milliseconds, status);
    }

    private static ToolCall call(
            UUID serverId,
            Preset preset,
            Caller caller,
            String tool,
            Instant at,
            long milliseconds,
            ToolCall.Status status) {
        return new ToolCall(
                UUID.randomUUID(),
                serverId,
                caller.personId(),
                Authentication.SERVER_TOKEN,
                null,
                tool,
                at,
                milliseconds,
                status,
                List.of("x", "y"),
                7,
                null,
                null,
                null,
                preset,
                List.of(),
                null);
    }

    private void publish(ToolCall... calls) {
        TestEvents.publish(Service.GATEWAY, team.author.organizationId(), calls);
    }
}
