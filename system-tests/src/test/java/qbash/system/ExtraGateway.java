package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import qbash.deploy.Build;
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
        Map<String, String> settings = new HashMap<>(installation.stack.settings(Part.GATEWAY));
        settings.put("quarkus.http.port", Integer.toString(port));
        settings.put("quarkus.management.port", Integer.toString(internalPort));
        settings.putAll(overrides);
        Map<String, String> environment = new HashMap<>();
        settings.forEach(
                (name, value) -> environment.put(name.replaceAll("\\W", "_").toUpperCase(Locale.ROOT), value));

        Build build = Build.current();
        String jar = build.folder().resolve("gateway-service/quarkus-run.jar").toString();
        // A small heap, so that a test fails if idle clients cost much.
        process = new Program(
                List.of(build.tool("java"), "-Xmx192m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-jar", jar),
                environment,
                "");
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
