package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static qbash.testing.Eventually.eventually;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import qbash.common.operation.ToolResults;
import qbash.deploy.Part;
import qbash.deploy.Ports;
import qbash.testing.MockUpstream;

/** Services as an orchestrator sees them: their exit, their probes, and what they do with SIGTERM. */
class StartAndStopTest {
    private final Installation qbash = Installation.shared();

    @Test
    void theLocalSettingsAreRefusedForProductionAllAtOnce() {
        Program.Result refusal = qbash.startReplica(Part.REGISTRY, Map.of("qbash.production.checks", "true"))
                .finish();

        assertThat(refusal.status()).isEqualTo(1);
        assertThat(refusal.out() + refusal.err())
                .contains("[public-url]", "[postgres-tls]", "[redis-tls]", "[kafka-tls]", "[kafka-authentication]")
                .doesNotContain("[redis-password]", "[service-keys]", "[debug-logging]", "[tls-verification]", "\tat ");
    }

    @Test
    void livenessWatchesTheConsumersAndReadinessReportsTheServers() {
        String registry = qbash.stack.ports().url(Part.REGISTRY);

        given().get(registry + "/q/health/live")
                .then()
                .statusCode(200)
                .body("checks.size()", equalTo(1))
                .body("checks[0].data", equalTo(Map.of("run-events", "polling", "tool-calls", "polling")));
        eventually(() -> given().get(registry + "/q/health/ready")
                .then()
                .statusCode(200)
                .body("checks.find { it.name == 'redis' }.data.connected", equalTo(true))
                .body("checks.find { it.name == 'kafka' }.data.connected", equalTo(true)));
    }

    @Test
    void aStoppingTokenServiceSendsCallersAwayAndFinishesTheCallItHasTaken() throws IOException {
        int port = Ports.anyFree();
        String url = "http://127.0.0.1:" + port;
        CountDownLatch release = new CountDownLatch(1);
        Program token = qbash.startReplica(
                Part.TOKEN, Map.of("quarkus.http.port", Integer.toString(port), "qbash.shutdown.drain-time", "5m"));
        ProcessHandle process = ProcessHandle.of(token.pid()).orElseThrow();
        try (ExtraGateway gateway = new ExtraGateway(qbash, Map.of("qbash.services.urls.token", url));
                MockUpstream upstream = new MockUpstream().tool("slow", false, call -> {
                    release.await();
                    call.result(ToolResults.text("at last"));
                })) {
            McpServer server = new Scenario("")
                    .account(upstream.url(), Map.of())
                    .waiting(1)
                    .serve();
            eventually(() -> assertThat(token.out()).contains("started in"));
            String id = gateway.reach(server).call("slow", Map.of()).executionId();

            process.destroy();
            eventually(() ->
                    given().get(url + "/q/health/ready").then().statusCode(503).header("Connection", "close"));
            release.countDown();
            token.finish();

            assertThat(server.status(id).text()).isEqualTo("at last");
        } finally {
            release.countDown();
            process.destroyForcibly();
        }
    }
}
