package qbash.system;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import qbash.common.credential.TokenMessages;
import qbash.common.internal.Service;
import qbash.common.json.Json;
import qbash.deploy.Build;
import qbash.deploy.Disk;
import qbash.deploy.LocalStack;
import qbash.deploy.Part;
import qbash.deploy.Ports;
import qbash.testing.InternalCalls;
import qbash.testing.LocalServers;
import qbash.testing.LocalTls;

/** A local installation in a home of its own, driven through {@code ./qbash} and its public port. */
final class Installation {
    /** Tests are over before the optimising compiler would repay its time, and they start many JVMs. */
    static final Map<String, String> QUICK_START = Map.of(
            "JAVA_TOOL_OPTIONS",
            "-XX:TieredStopAtLevel=1 -XX:MetaspaceSize=128m -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote");

    private static Installation shared;

    final int port = Ports.anyFree();
    final Map<String, String> environment;
    /** For making things go wrong. */
    final LocalStack stack;

    private String platformKey;
    private ExtraGateway secondGateway;

    Installation(Path home) {
        this(home, Map.of());
    }

    Installation(Path home, Map<String, String> settings) {
        environment = new HashMap<>(settings);
        environment.putAll(Map.of(
                "QBASH_HOME", home.toString(), "QBASH_PORT", Integer.toString(port), "QBASH_RUNS_LEASE_PERIOD", "10s"));
        stack = new LocalStack(Build.current(), environment);
    }

    /** The one that most tests use. It starts with the first of them, and goes after the last. */
    static synchronized Installation shared() {
        if (shared == null) {
            shared = new Installation(
                    LocalServers.newHome(),
                    Map.of(
                            "QBASH_TRIGGERS_TOPICS",
                            "test.*,qbash.*",
                            "QBASH_TRACING_ENDPOINT",
                            Collector.URL,
                            "QBASH_GATEWAY_TRUSTED_PROXIES",
                            "1",
                            // The conformance suite expects this client id. Nothing fetches it.
                            "QBASH_CONNECTORS_OAUTH_CLIENT_METADATA_URL",
                            "https://conformance-test.local/client-metadata.json",
                            "QBASH_OUTBOUND_TRUSTED_CERTIFICATES",
                            LocalTls.CERTIFICATE.toString()));
            shared.up();
        }
        return shared;
    }

    static synchronized void removeShared() throws IOException {
        if (shared != null) {
            shared.remove();
        }
    }

    Program start(Map<String, String> extra, String input, String... arguments) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.putAll(extra);
        return new Program(
                Stream.concat(Stream.of("./qbash"), Stream.of(arguments)).toList(), variables, input);
    }

    Program.Result qbash(String... arguments) {
        return start(Map.of(), "", arguments).finish();
    }

    Program.Result up() {
        return start(QUICK_START, "", "up", "--detach").finish().succeeded();
    }

    /** It starts when it is first wanted, and goes with the installation. Its streams hear only through Redis. */
    synchronized ExtraGateway secondGateway() {
        if (secondGateway == null) {
            secondGateway = new ExtraGateway(this, Map.of("qbash.mcp.stream-check-interval", "1h"));
        }
        return secondGateway;
    }

    /** One more of a service, from the same jar. {@code overrides} are settings, by their dotted names. */
    Program startReplica(Part service, Map<String, String> overrides) {
        Map<String, String> settings = new HashMap<>(stack.settings(service));
        settings.putAll(overrides);
        Map<String, String> variables = new HashMap<>(QUICK_START);
        settings.forEach(
                (name, value) -> variables.put(name.replaceAll("\\W", "_").toUpperCase(Locale.ROOT), value));
        Build build = Build.current();
        String jar =
                build.folder().resolve(service + "-service/quarkus-run.jar").toString();
        return new Program(
                List.of(build.tool("java"), "-Xmx192m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-jar", jar),
                variables,
                "");
    }

    synchronized void remove() throws IOException {
        if (secondGateway != null) {
            secondGateway.close();
        }
        qbash("down").succeeded();
        Disk.deleteTree(stack.home().root());
    }

    /** Ends a part with no chance to tidy up. */
    void kill(Part part) {
        stack.process(part).orElseThrow().destroyForcibly();
        eventually(() -> assertThat(stack.process(part)).isEmpty());
    }

    String url() {
        return "http://localhost:" + port;
    }

    synchronized RequestSpecification api() {
        if (platformKey == null) {
            platformKey = qbash("token", "create").succeeded().out();
        }
        return api(platformKey);
    }

    RequestSpecification api(String key) {
        return given().baseUri(url())
                .basePath("/api/v1")
                .header("x-platform-key", key)
                .contentType("application/json");
    }

    /** Changes one row behind a service's back, so that a test need not wait for time to pass. */
    void sql(Part service, String update) {
        String database = "postgresql://%1$s@127.0.0.1:%2$d/%1$s"
                .formatted(service, stack.ports().of(Part.POSTGRES));
        Program psql = new Program(
                List.of(Build.current().tool("psql"), database, "-c", update),
                Map.of("PGPASSWORD", stack.keys().get(service + "-database")),
                "");
        assertThat(psql.finish().succeeded().out()).isEqualTo("UPDATE 1");
    }

    /** Has a task's one schedule come due. */
    void tick(String task) {
        sql(
                Part.REGISTRY,
                "update task_trigger set next_at = now() where task_id = '%s'"
                        .formatted(get("/tasks/" + task).get("id").asText()));
    }

    /** The kinds of the administrator's unread entries about something. */
    List<String> inbox(String name) {
        return api().get("/inbox?limit=1000").path("results.findAll { it.subject.name == '%s' }.kind".formatted(name));
    }

    /** Among the logs and the data, where Postgres's log of changes has every row, and Kafka's folder every record. */
    String filesContaining(String text) {
        Path home = stack.home().root();
        return new Program(
                        List.of(
                                "grep",
                                "-rlsF",
                                "--",
                                text,
                                home.resolve("data").toString(),
                                home.resolve("logs").toString()),
                        Map.of(),
                        "")
                .finish()
                .out();
    }

    JsonNode apply(JsonNode manifest) {
        return InternalCalls.read(
                api().body(Json.bytes(manifest)).post("/manifest/apply").then(), JsonNode.class);
    }

    void setSecret(String name, String value) {
        api().body(Json.bytes(Map.of("value", value)))
                .put("/secrets/" + name)
                .then()
                .statusCode(204);
    }

    void revoke(String token) {
        api().body(Map.of("token", token)).post("/tokens/revoke").then().statusCode(204);
    }

    String broker() {
        return "127.0.0.1:" + stack.ports().of(Part.KAFKA);
    }

    KafkaProducer<String, String> producer() {
        return new KafkaProducer<>(
                Map.of("bootstrap.servers", broker()), new StringSerializer(), new StringSerializer());
    }

    /** Reads topics from their beginning, as another service would. */
    KafkaConsumer<String, String> consumerOf(List<String> topics) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker(),
                "group.id",
                UUID.randomUUID().toString(),
                "auto.offset.reset",
                "earliest");
        KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
        consumer.subscribe(topics);
        return consumer;
    }

    /** Starts a run through the API, and returns its id. */
    String startRun(String task, Map<String, ?> inputs) {
        return api().body(Json.bytes(Map.of("inputs", inputs)))
                .post("/tasks/{task}/runs", task)
                .then()
                .log()
                .ifValidationFails()
                .statusCode(202)
                .extract()
                .path("execution_id");
    }

    JsonNode get(String path) {
        return InternalCalls.read(api().get(path).then(), JsonNode.class);
    }

    /** The run, once it has ended. */
    JsonNode ended(String id) {
        eventually(() -> assertThat(get("/runs/" + id + "?output=false").has("finished_at"))
                .isTrue());
        return get("/runs/" + id);
    }

    /** A new platform key of a member. */
    String keyOf(String email) {
        return keyOf(email, null);
    }

    String keyOf(String email, String organization) {
        return given().header(Service.KEY_HEADER, stack.keys().between("operator", "registry"))
                .contentType("application/json")
                .body(Json.bytes(new TokenMessages.OperatorKey(organization, email)))
                .post(stack.ports().url(Part.REGISTRY) + "/internal/operator/keys")
                .path("token");
    }

    /** A client of a server, with a new token. */
    McpServer connect(String slug) {
        String token = api().body(Json.bytes(Map.of("server", slug)))
                .post("/tokens")
                .then()
                .statusCode(201)
                .extract()
                .path("token");
        return new McpServer(url() + "/mcp/execution/" + slug, token);
    }

    /** Returns the file's id. */
    String upload(String name, byte[] content) {
        return api().contentType("application/octet-stream")
                .body(content)
                .post("/files?name=" + name)
                .then()
                .statusCode(201)
                .extract()
                .path("file_id");
    }
}
