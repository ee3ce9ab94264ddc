package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import qbash.deploy.Part;
import qbash.deploy.Ports;
import qbash.testing.InternalCalls;

/** One more gateway of an installation, from the same jar and on ports of its own. */
final class ExtraGateway implements AutoCloseable {
    private final int port = Ports.anyFree();
    private final int internalPort = IntStream.generate(Ports::anyFree)
            .filter(other -> other != port)
            .findFirst()
            .orElseThrow();
    private final Program process;

    /** @param overrides settings, by their dotted names */
    ExtraGateway(Installation installation, Map<String, String> overrides) {
        Map<String, String> settings = new HashMap<>(overrides);
        settings.put("quarkus.http.port", Integer.toString(port));
        settings.put("quarkus.management.port", Integer.toString(internalPort));
        // Its heap is small, so a test fails if idle clients cost much.
        process = installation.startReplica(Part.GATEWAY, settings);
        eventually(() -> assertThat(log()).contains("started in", "Listening to Redis"));
    }

    /** The same server and token, reached through this gateway. */
    McpServer reach(McpServer server) {
        return new McpServer(
                "http://127.0.0.1:" + port + URI.create(server.url()).getPath(), server.token());
    }

    JsonNode health() {
        return InternalCalls.read(
                given().get("http://127.0.0.1:" + internalPort + "/q/health/ready")
                        .then(),
                JsonNode.class);
    }

    String log() {
        return process.out() + process.err();
    }

    @Override
    public void close() {
        ProcessHandle.of(process.pid()).ifPresent(ProcessHandle::destroy);
        process.finish();
    }
}
