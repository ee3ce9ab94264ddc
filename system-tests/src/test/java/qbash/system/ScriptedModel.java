package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.system.model.ChatDialect;
import qbash.system.model.Dialect;
import qbash.system.model.MessagesDialect;
import qbash.system.model.ResponsesDialect;

/** A model's provider on loopback. It streams what a test has lined up, and refuses a request that the real API would. */
final class ScriptedModel implements AutoCloseable {
    static final String KEY = "sk-scripted-0123456789abcdef";

    /** How the reasoning state of each reply begins. */
    static final String REASONING = "opaque-reasoning-";

    enum Api {
        /** Chat Completions, with a model that does not reason. */
        OPENAI,
        /** Chat Completions, with one that does. */
        OPENAI_REASONING,
        RESPONSES,
        ANTHROPIC,
        GEMINI,
        DEEPSEEK
    }

    private interface Reply {
        void send(HttpExchange http, JsonNode request) throws IOException, InterruptedException;
    }

    /** The bodies of the requests for a reply. */
    final List<JsonNode> requests = new CopyOnWriteArrayList<>();

    private final Api api;
    private final Dialect dialect;
    private final Queue<Reply> replies = new ConcurrentLinkedQueue<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    private volatile boolean needsWorkspace;
    private int inputTokens = 100;

    ScriptedModel(Api api) throws IOException {
        this.api = api;
        this.dialect = switch (api) {
            case RESPONSES -> new ResponsesDialect();
            case ANTHROPIC -> new MessagesDialect();
            default -> new ChatDialect(ChatDialect.Provider.valueOf(api.name()));
        };
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/v1/models", http -> serve(http, (_, _) -> list(http)));
        server.createContext("/v1" + dialect.path(), http -> serve(http, this::answer));
        server.start();
    }

    String url() {
        return "http://127.0.0.1:%d/v1".formatted(server.getAddress().getPort());
    }

    /** Its definition, under the name Model. */
    String account() {
        return """
                {"name": "Model", "type": "%s", "url": "%s", "model": "scripted", "headers": %s%s}""".formatted(
                        api == Api.ANTHROPIC ? "anthropic" : "openai",
                        url(),
                        Json.text(dialect.credential(KEY)),
                        api == Api.RESPONSES ? ", \"api\": \"responses\"" : "");
    }

    /** A new organization that has it. */
    Workspace workspace() {
        Workspace workspace = Workspace.create();
        workspace.apply("{\"accounts\": [" + account() + "]}");
        return workspace;
    }

    /** Makes its key one of Anthropic's that belong to no one workspace. */
    void needsWorkspace() {
        needsWorkspace = true;
    }

    /** How many tokens the replies that are lined up from now on count as read. It is 100 at first. */
    ScriptedModel reads(int tokens) {
        inputTokens = tokens;
        return this;
    }

    ScriptedModel says(String text) {
        return stops(null, text);
    }

    /** For a request of Chat Completions that asks for no stream. */
    ScriptedModel saysWhole(String text) {
        JsonNode body = Dialect.event(
                "{'choices': [{'message': {'role': 'assistant', 'content': ?}, 'finish_reason': 'stop'}]}", text);
        replies.add((http, _) -> send(http, 200, body));
        return this;
    }

    ScriptedModel isCutOff(String text) {
        return stops("length", text);
    }

    ScriptedModel stops(String reason, String text) {
        return reply(text, List.of(), reason);
    }

    ScriptedModel calls(String tool, Object... keysAndValues) {
        return reply("", List.of(call(tool, keysAndValues)), null);
    }

    /** One reply with a text and two calls. */
    ScriptedModel callsTwice(String tool, Object... keysAndValues) {
        return reply("Both at once.", List.of(call(tool, keysAndValues), call(tool, keysAndValues)), null);
    }

    ScriptedModel fails(int status, String message) {
        replies.add((http, _) -> send(http, status, dialect.error(message)));
        return this;
    }

    /** With HTTP 200, and the error as an event. */
    ScriptedModel isOverloaded() {
        replies.add((http, _) -> stream(http, List.of(dialect.overloaded())));
        return this;
    }

    ScriptedModel hangs() {
        replies.add((_, _) -> closed.await());
        return this;
    }

    /** It sends the events of its text, and never the last. */
    ScriptedModel beginsToSay(String text) {
        Dialect.Turn turn = new Dialect.Turn(text, List.of(), null, REASONING + UUID.randomUUID(), inputTokens);
        replies.add((http, request) -> {
            List<JsonNode> events = dialect.stream(request, turn);
            http.getResponseHeaders().set("Content-Type", "text/event-stream");
            http.sendResponseHeaders(200, 0);
            http.getResponseBody()
                    .write(encode(events.subList(0, events.size() - 1)).getBytes(UTF_8));
            http.getResponseBody().flush();
            closed.await();
        });
        return this;
    }

    private static Dialect.Call call(String tool, Object... keysAndValues) {
        return new Dialect.Call(
                "call_" + UUID.randomUUID().toString().substring(0, 8),
                tool,
                Json.tree(Workspace.arguments(keysAndValues)));
    }

    private ScriptedModel reply(String text, List<Dialect.Call> calls, String reason) {
        Dialect.Turn turn = new Dialect.Turn(text, calls, reason, REASONING + UUID.randomUUID(), inputTokens);
        replies.add((http, request) -> {
            Dialect.require(request.path("stream").asBoolean(), "This reply is scripted as events.");
            stream(http, dialect.stream(request, turn));
        });
        return this;
    }

    /** The text of a request's last message, whether a person's or a tool's. */
    String told(int request) {
        JsonNode messages = requests.get(request).get(api == Api.RESPONSES ? "input" : "messages");
        return text(messages.get(messages.size() - 1));
    }

    String system(int request) {
        return text(requests.get(request)
                .at(api == Api.ANTHROPIC ? "/system" : api == Api.RESPONSES ? "/input/0" : "/messages/0"));
    }

    List<String> tools(int request) {
        return requests.get(request)
                .path("tools")
                .valueStream()
                .map(tool -> tool.at(tool.has("function") ? "/function/name" : "/name")
                        .asText())
                .toList();
    }

    /** How many replies' reasoning state a request brought back. */
    int reasoningIn(int request) {
        return requests.get(request).toString().split(REASONING, -1).length - 1;
    }

    private static String text(JsonNode content) {
        if (content.isObject()) {
            return text(Stream.of("text", "content", "output")
                    .filter(content::has)
                    .map(content::get)
                    .findFirst()
                    .orElseThrow());
        }
        return content.isArray()
                ? content.valueStream().map(ScriptedModel::text).collect(Collectors.joining("\n"))
                : content.asText();
    }

    private void serve(HttpExchange http, Reply handler) throws IOException {
        JsonNode request = Json.readIfAny(http.getRequestBody().readAllBytes());
        if (request.isObject()) {
            requests.add(request);
        }
        http.getResponseHeaders().set("Retry-After", "0");
        try {
            authenticate(http);
            handler.send(http, request);
        } catch (Dialect.Refusal refusal) {
            send(http, refusal.status, dialect.error(refusal.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void authenticate(HttpExchange http) {
        UnaryOperator<String> header = http.getRequestHeaders()::getFirst;
        dialect.credential(KEY).forEach((name, value) -> {
            if (!value.equals(header.apply(name))) {
                throw new Dialect.Refusal(api == Api.GEMINI ? 400 : 401, "Incorrect API key.");
            }
        });
        String workspace = header.apply("anthropic-workspace-id");
        Dialect.require(
                api != Api.ANTHROPIC || header.apply("anthropic-version") != null,
                "anthropic-version: header is required");
        Dialect.require(
                workspace != null || !needsWorkspace,
                "anthropic-workspace-id is required when authenticating with an identity-linked API key.");
        Dialect.require(
                workspace == null || workspace.startsWith("wrkspc_"),
                "anthropic-workspace-id header must be a valid workspace ID.");
    }

    /** Anthropic lists a dated name, and knows its alias only when asked for that. */
    private void list(HttpExchange http) throws IOException {
        String id = api == Api.GEMINI ? "models/scripted" : api == Api.ANTHROPIC ? "scripted-20260101" : Dialect.MODEL;
        JsonNode model = Json.object().put("id", id);
        String path = http.getRequestURI().getPath();
        if (path.equals("/v1/models")) {
            send(http, 200, Json.tree(Map.of("data", List.of(model))));
        } else {
            requireModel(path.substring("/v1/models/".length()));
            send(http, 200, model);
        }
    }

    private void answer(HttpExchange http, JsonNode request) throws IOException, InterruptedException {
        requireModel(request.path("model").asText());
        dialect.check(request);
        Reply reply = replies.poll();
        Dialect.require(reply != null, "Nothing is scripted.");
        reply.send(http, request);
    }

    private static void requireModel(String name) {
        if (!name.equals(Dialect.MODEL)) {
            throw new Dialect.Refusal(404, "The model does not exist.");
        }
    }

    private void stream(HttpExchange http, List<JsonNode> events) throws IOException {
        String stream = encode(events) + (dialect instanceof ChatDialect ? "data: [DONE]\n\n" : "");
        send(http, 200, "text/event-stream; charset=utf-8", stream.getBytes(UTF_8));
    }

    private static String encode(List<JsonNode> events) {
        return events.stream()
                .map(event -> (event.has("type") ? "event: " + event.get("type").asText() + "\n" : "") + "data: "
                        + Json.text(event) + "\n\n")
                .collect(Collectors.joining());
    }

    private static void send(HttpExchange http, int status, JsonNode body) throws IOException {
        send(http, status, "application/json", Json.bytes(body));
    }

    private static void send(HttpExchange http, int status, String type, byte[] body) throws IOException {
        try (http) {
            http.getResponseHeaders().set("Content-Type", type);
            http.sendResponseHeaders(status, 0);
            http.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        closed.countDown();
        server.stop(0);
    }
}
