package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import qbash.testing.mcp.McpServer;
import qbash.testing.mcp.ModernClient;
import qbash.testing.mcp.SseReader;

/** The streams on which clients hear that their tools have changed. */
class ListChangesTest {
    private static final String CHANGED = "notifications/tools/list_changed";

    private final Installation qbash = SharedInstallation.get();
    private final Scenario scenario = new Scenario("");
    private final McpServer server = scenario.serve();

    @Test
    void bothErasHearOfAnEditMadeThroughAnotherGateway() {
        McpServer elsewhere = qbash.secondGateway().reach(server);
        try (SseReader legacy = SseReader.get(elsewhere);
                SseReader modern = new ModernClient(elsewhere).listen().stream()) {
            assertThat(modern.next()).isEqualTo(json("""
                    {"jsonrpc": "2.0", "method": "notifications/subscriptions/acknowledged",
                     "params": {"_meta": {"io.modelcontextprotocol/subscriptionId": 7}, "notifications": {"toolsListChanged": true}}}
                    """));

            removeTheTask();

            assertThat(legacy.next().get("method").asText()).isEqualTo(CHANGED);
            assertThat(modern.next()).isEqualTo(json("""
                    {"jsonrpc": "2.0", "method": "%s", "params": {"_meta": {"io.modelcontextprotocol/subscriptionId": 7}}}
                    """.formatted(CHANGED)));
            assertThat(elsewhere.toolNames()).doesNotContain("work");
        }
    }

    @Test
    void aStreamSaysNothingOfOtherEditsAndEndsWithItsToken() {
        try (SseReader stream = SseReader.get(server)) {
            scenario.edit("instructions", "The tools are the same.");
            qbash.admin().revoke(server.token());
            removeTheTask();

            assertThat(stream.rest()).isEmpty();
        }
    }

    @Test
    void aGatewayThatStopsEndsItsStreamsAndWaitsCleanly() {
        McpServer slow = new Scenario(Scenario.AWAIT_RELEASE + "qbash.output('done')")
                .waiting(300)
                .serve();
        try (ExtraGateway gateway = new ExtraGateway(qbash, Map.of());
                SseReader stream = new ModernClient(gateway.reach(server)).listen().stream();
                SseReader call = SseReader.call(gateway.reach(slow), "work", Map.of())) {
            gateway.close();

            assertThat(stream.rest().getLast().at("/result/resultType").asText())
                    .isEqualTo("complete");
            String id = call.result().executionId();
            Scenario.release(slow);
            assertThat(slow.outcome(id).text()).isEqualTo("done");
        }
    }

    @Test
    @Tag("load")
    void tenThousandClientsThatNeverCloseFitInASmallHeapAndLeaveRoomForCalls() throws IOException {
        List<Socket> clients = new ArrayList<>();
        try (ExtraGateway gateway = new ExtraGateway(qbash, Map.of("qbash.mcp.max-streams-per-person", "10000"))) {
            McpServer crowded = gateway.reach(server);
            Map<String, Integer> statuses = new HashMap<>();
            while (clients.size() < 10_000) {
                statuses.merge(askForAStream(crowded, clients), 1, Integer::sum);
            }

            assertThat(statuses).isEqualTo(Map.of("200", 5_000, "429", 5_000));
            assertThat(crowded.toolNames()).contains("work");

            clients.getFirst().close();
            eventually(() -> assertThat(askForAStream(crowded, clients)).isEqualTo("200"));
        } finally {
            for (Socket client : clients) {
                client.close();
            }
        }
    }

    private void removeTheTask() {
        scenario.edit("sources", List.of(Map.of("folder", scenario.slug)));
    }

    /** Leaves the connection open, and gives the reply's status. */
    private static String askForAStream(McpServer target, List<Socket> clients) throws IOException {
        URI address = URI.create(target.url());
        Socket client = new Socket(address.getHost(), address.getPort());
        clients.add(client);
        client.setSoTimeout(120_000);
        client.getOutputStream()
                .write("GET %s HTTP/1.1\r\nHost: %s\r\nAccept: text/event-stream\r\nAuthorization: Bearer %s\r\n\r\n"
                        .formatted(address.getPath(), address.getAuthority(), target.token())
                        .getBytes(UTF_8));
        return new String(client.getInputStream().readNBytes("HTTP/1.1 200".length()), UTF_8)
                .substring("HTTP/1.1 ".length());
    }
}
