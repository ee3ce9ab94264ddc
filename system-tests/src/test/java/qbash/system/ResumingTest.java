package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import qbash.contracts.operation.ToolResults;
import qbash.deploy.Part;
import qbash.testing.MockUpstream;

/** {@code qbash.once} and {@code qbash.sleep}. The fault trial has them lose their runners. */
class ResumingTest {
    private final Installation qbash = SharedInstallation.get();
    private final MockUpstream upstream =
            new MockUpstream().tool("pay", false, call -> call.result(ToolResults.text("receipt")));

    ResumingTest() throws IOException {}

    @AfterEach
    void stop() {
        upstream.close();
    }

    private Scenario paying(String script) {
        return new Scenario("pay = lambda: qbash.connectors.call(NAME, 'pay', {})\n" + script)
                .account(upstream.url(), Map.of());
    }

    @Test
    void aRetryGetsTheStoredResultAndDoesNotWriteAgain() {
        String task = paying("""
                receipt = qbash.once("pay", pay)
                called = []
                qbash.once("first attempt", lambda: called.append(1) or qbash.state.update(paid=True))
                qbash.sleep(0.1)
                assert not called and qbash.state["paid"]
                qbash.output(receipt)
                """)
                .taskWith("retries", "1")
                .taskWith("retry_delay_seconds", "1")
                .apply();

        JsonNode run = qbash.admin().ended(qbash.admin().startRun(task, Map.of()));

        assertThat(run.path("output").asText()).as("%s", run).isEqualTo("receipt");
        assertThat(run.get("attempts").asInt()).isEqualTo(2);
        assertThat(upstream.callsOf("pay")).hasSize(1);
    }

    @Test
    void aWriteWhoseResultCannotBeStoredIsNotRetried() {
        String task = paying("qbash.once('pay', lambda: pay() and object())")
                .taskWith("retries", "1")
                .taskWith("retry_delay_seconds", "1")
                .apply();

        JsonNode run = qbash.admin().ended(qbash.admin().startRun(task, Map.of()));

        assertThat(run.get("status").asText()).isEqualTo("error");
        assertThat(upstream.callsOf("pay")).hasSize(1);
    }

    @Test
    void aLongSleepEndsTheProcessAndTheRunGoesOnAfterIt() {
        String task = paying("receipt = qbash.once('pay', pay)\nqbash.sleep(86400)\nqbash.output(receipt)")
                .apply();
        String id = qbash.admin().startRun(task, Map.of());

        eventually(
                () -> assertThat(qbash.admin().get("/runs/" + id).get("status").asText())
                        .isEqualTo("awaiting_retry"));
        JsonNode asleep = qbash.admin().get("/runs/" + id);
        assertThat(asleep.has("error")).isFalse();
        assertThat(Instant.parse(asleep.get("next_attempt_at").asText()))
                .isAfter(Instant.now().plus(Duration.ofHours(23)));
        qbash.stores().sql(Part.REGISTRY, """
                update run_checkpoint set value = '2020-01-01T00:00:00Z' where run_id = '%1$s' and key like 'sleep%%';
                update run set due_at = now() where id = '%1$s'""".formatted(id), "UPDATE 1\nUPDATE 1");

        assertThat(qbash.admin().ended(id).path("output").asText()).isEqualTo("receipt");
        assertThat(upstream.callsOf("pay")).hasSize(1);
    }

    @Test
    void afterAWriteOutsideOnceALongSleepKeepsItsProcess() {
        String id = qbash.admin().startRun(paying("pay()\nqbash.sleep(86400)").apply(), Map.of());

        eventually(() -> assertThat(qbash.admin().get("/runs/" + id + "/steps").findValuesAsText("name"))
                .contains("sleep"));
        qbash.admin().api().post("/runs/{id}/stop", id).then().statusCode(200);

        assertThat(qbash.admin().ended(id).get("status").asText()).isEqualTo("stopped");
        assertThat(upstream.callsOf("pay")).hasSize(1);
    }
}
