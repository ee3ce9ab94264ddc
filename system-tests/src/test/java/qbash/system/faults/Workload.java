package qbash.system.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.operation.ToolResults;
import qbash.system.faults.Client.Answer;
import qbash.system.faults.Operation.Kind;
import qbash.system.faults.Operation.Outcome;
import qbash.testing.MockUpstream;

/** One server with an account, a folder and four tasks, and what clients do with it. */
final class Workload implements AutoCloseable {
    static final String SLUG = "trial";

    private static final int DOCUMENTS = 32;
    /** Tasks sleep between their writes and after them, where it is worst to lose a runner. */
    private static final String WRITE = """
            import time, qbash
            mark, pause = qbash.inputs["id"], qbash.inputs["millis"] / 2000
            qbash.connectors.call("upstream", "record", {"id": mark, "millis": 0})
            time.sleep(pause)
            qbash.memories.append(qbash.inputs["document"], mark + "\\n")
            time.sleep(pause)
            qbash.output(mark)
            """;

    static final int RESUMING_WRITES = 5;

    private static final String RESUME = """
            import qbash
            mark = qbash.inputs["id"]
            for number in range(%d):
                qbash.once(number, qbash.connectors.call, "upstream", "record", {"id": f"{mark}/{number}", "millis": 0})
                if number == 2:
                    qbash.sleep(qbash.inputs["millis"] / 1000)
            qbash.output(mark)
            """.formatted(RESUMING_WRITES);

    private static final String READ = """
            import time, qbash
            time.sleep(qbash.inputs["millis"] / 1000)
            qbash.output(qbash.inputs["id"])
            """;

    /** @param millis how long the work takes. Past a second, its caller gets an execution id */
    record Order(Kind kind, String id, int millis) {}

    /** While it is held, the upstream records calls and answers none. */
    final Semaphore answering = new Semaphore(1);

    private final MockUpstream upstream = new MockUpstream().tool("record", false, call -> {
        answering.acquire();
        answering.release();
        Thread.sleep(call.arguments().get("millis").asLong());
        call.result(ToolResults.text(call.arguments().get("id").asText()));
    });
    private final List<String> documents = new ArrayList<>();
    private final Supplier<List<Integer>> gatewayPorts;
    private final Client administrator;
    private final Client user;

    Workload(Client administrator, Supplier<List<Integer>> gatewayPorts) throws IOException, InterruptedException {
        this.administrator = administrator;
        this.gatewayPorts = gatewayPorts;
        Answer applied = administrator.api("POST", "/manifest/apply", manifest());
        assertThat(applied.status()).as(applied.text()).isEqualTo(200);
        user = administrator.with(newToken().body().get("token").asText());
        for (int number = 0; number < DOCUMENTS; number++) {
            documents.add(createDocument("log " + number));
        }
    }

    /** On a busy machine, replicas that have only just started can miss a probe and be out of the balancer for a moment. */
    private String createDocument(String name) throws IOException, InterruptedException {
        Map<String, ?> arguments = Map.of("name", name, "content", "");
        Answer created = user.call("memories_create", arguments);
        for (int tries = 1; tries < 60 && isOutage(created); tries++) {
            Thread.sleep(1_000);
            created = user.call("memories_create", arguments);
        }
        assertThat(created.isResult()).as("%s", created.text()).isTrue();
        return parse(created).get("memory_id").asText();
    }

    private Map<String, ?> manifest() {
        List<Map<String, String>> sources = Stream.concat(
                        Stream.of(Map.of("account", "upstream"), Map.of("folder", "logs")),
                        Stream.of("writing", "retrying", "reading", "resuming").map(task -> Map.of("task", task)))
                .toList();
        return Map.of(
                "folders", List.of(Map.of("name", "logs")),
                "accounts", List.of(Map.of("name", "upstream", "url", upstream.url())),
                "tasks",
                        List.of(
                                task("writing", WRITE, 0),
                                task("retrying", WRITE, 2),
                                task("reading", READ, 0),
                                task("resuming", RESUME, 0)),
                "servers", List.of(Map.of("name", SLUG, "slug", SLUG, "wait_seconds", 1, "sources", sources)));
    }

    private static Map<String, ?> task(String name, String script, int retries) {
        List<?> inputs = List.of(
                Map.of("name", "id", "type", "text"),
                Map.of("name", "document", "type", "text"),
                Map.of("name", "millis", "type", "number"));
        Map<String, ?> uses = Map.of("folders", List.of("logs"), "accounts", List.of("upstream"));
        return Map.of(
                "name",
                name,
                "script",
                script,
                "inputs",
                inputs,
                "uses",
                uses,
                "retries",
                retries,
                "retry_delay_seconds",
                1);
    }

    Operation carryOut(Order order) throws InterruptedException {
        String document = documents.get(Math.floorMod(order.id().hashCode(), DOCUMENTS));
        Map<String, ?> inputs = Map.of("id", order.id(), "document", document, "millis", order.millis());
        try {
            return switch (order.kind()) {
                case CONNECTOR_WRITE ->
                    follow(order, user.call("record", Map.of("id", order.id(), "millis", order.millis())));
                case MEMORY_WRITE ->
                    follow(
                            order,
                            user.call("memories_append", Map.of("memory_id", document, "content", order.id() + "\n")));
                case WRITING_RUN -> follow(order, user.call("writing", inputs));
                case RETRYING_RUN -> follow(order, user.call("retrying", inputs));
                case READING_RUN -> follow(order, user.call("reading", inputs));
                case RESUMING_RUN -> follow(order, user.call("resuming", inputs));
                case REVOCATION -> revoke(order);
            };
        } catch (IOException unanswered) {
            return new Operation(order.kind(), order.id(), Outcome.UNKNOWN, null, unanswered.toString());
        }
    }

    private Operation follow(Order order, Answer first) throws InterruptedException {
        String executionId = parse(first).path("execution_id").textValue();
        Answer answer = first;
        while (executionId != null && (parse(answer).has("poll_interval_seconds") || isOutage(answer))) {
            answer = Client.insisting(() -> user.call("check_task_status", Map.of("execution_id", executionId)));
        }
        String runId = order.kind() == Kind.CONNECTOR_WRITE ? null : executionId;
        return new Operation(order.kind(), order.id(), outcome(order, answer), runId, answer.text());
    }

    private static boolean isOutage(Answer answer) {
        return !answer.isResult()
                && answer.text().endsWith("try again shortly.")
                && !answer.text().contains("execution_id");
    }

    private static Outcome outcome(Order order, Answer answer) {
        if (answer.isResult()) {
            boolean right = order.kind() == Kind.MEMORY_WRITE
                    ? parse(answer).has("version")
                    : answer.text().equals(order.id());
            return right ? Outcome.DONE : Outcome.WRONG;
        }
        if (!answer.body().has("result")) {
            return Outcome.WRONG;
        }
        // A run that failed may have made some of its writes.
        boolean inDoubt = Stream.of("outcome is unknown", "The call was made", "execution_id")
                .anyMatch(answer.text()::contains);
        return inDoubt ? Outcome.UNKNOWN : Outcome.REFUSED;
    }

    /** Each ready gateway has just served the token when it is revoked, and is asked again as soon as that is acknowledged. */
    private Operation revoke(Order order) throws InterruptedException {
        Answer issued = Client.insisting(this::newToken);
        String token = issued.body().path("token").asText();
        List<Integer> statuses = new ArrayList<>(List.of(issued.status()));
        List<Client> reached =
                gatewayPorts.get().stream().map(user.with(token)::at).toList();
        for (Client client : reached) {
            statuses.add(Client.insisting(() -> client.call("memories_query", Map.of("name", "none")))
                    .status());
        }
        statuses.add(Client.insisting(() -> administrator.api("POST", "/tokens/revoke", Map.of("token", token)))
                .status());
        boolean right = statuses.stream().allMatch(status -> status < 300);
        for (Client client : reached) {
            statuses.add(Client.insisting(() -> client.call("record", Map.of("id", order.id(), "millis", 0)))
                    .status());
            right &= statuses.getLast() == 401;
        }
        return new Operation(order.kind(), order.id(), right ? Outcome.DONE : Outcome.WRONG, null, statuses.toString());
    }

    private Answer newToken() throws IOException, InterruptedException {
        return administrator.api("POST", "/tokens", Map.of("server", SLUG));
    }

    List<String> upstreamRecord() {
        return upstream.callsOf("record").stream()
                .map(call -> call.message().at("/params/arguments/id").asText())
                .toList();
    }

    List<String> documentLines() throws IOException, InterruptedException {
        List<String> lines = new ArrayList<>();
        for (String id : documents) {
            lines.addAll(parse(user.call("memories_get", Map.of("memory_id", id)))
                    .get("content")
                    .asText()
                    .lines()
                    .toList());
        }
        return lines;
    }

    private static JsonNode parse(Answer answer) {
        return Json.readIfAny(answer.text().getBytes(UTF_8));
    }

    @Override
    public void close() {
        upstream.close();
    }
}
