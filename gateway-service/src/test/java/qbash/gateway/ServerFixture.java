package qbash.gateway;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import qbash.contracts.json.Json;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.RunMode;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.packages.ToolPackage;
import qbash.contracts.run.RunMessages;
import qbash.contracts.service.Caller;
import qbash.runtime.cache.FreshCache;
import qbash.runtime.concurrent.Blocking;
import qbash.testing.InternalCalls;
import qbash.testing.mcp.McpServer;

/**
 * A server of a test's own, as the registry would describe it: a task, {@code work}, and a folder. It keeps what the gateway
 * passes on to the other services, and says how they answer. Set it up before the first call, or else in {@link #edit}.
 */
final class ServerFixture {
    final UUID id = UUID.randomUUID();
    final String slug = "test-" + id;
    final Caller owner;
    final Source task = new Source(Source.Kind.TASK, UUID.randomUUID(), "Work");
    final Source folder = new Source(Source.Kind.FOLDER, UUID.randomUUID(), "Notes");
    final Source account = new Source(Source.Kind.ACCOUNT, UUID.randomUUID(), "Bank");

    final List<Tool> tools = new CopyOnWriteArrayList<>();
    volatile String instructions = "";
    volatile ToolPackage.Guide guide;
    volatile ToolPackage.Waits waits = new ToolPackage.Waits(45, 45);
    volatile boolean toolSearch;
    volatile Map<String, List<String>> ownAccess = Map.of();

    final List<FakeRun> runs = new CopyOnWriteArrayList<>();
    /** To the folder and to the account. */
    final List<Invocation> calls = new CopyOnWriteArrayList<>();

    final List<Invocation> heldCalls = new CopyOnWriteArrayList<>();
    final List<RunMessages.Write> recordedWrites = new CopyOnWriteArrayList<>();

    volatile Consumer<FakeRun> onStart = run -> run.succeed("done");
    volatile Function<Invocation, JsonNode> onCall = call -> ToolResults.json(call.arguments());

    private final FakeServices services;
    private final AtomicLong version = new AtomicLong();

    ServerFixture(FakeServices services, Caller owner) {
        this.services = services;
        this.owner = owner;
        BuiltInOperations.MEMORY.forEach(
                operation -> tools.add(new Tool(operation.name(), folder, operation, new Target.Folder())));
        addCompanion(BuiltInOperations.CHECK_TASK_STATUS, Target.Execution.Action.STATUS);
        addCompanion(BuiltInOperations.GET_TASK_LOGS, Target.Execution.Action.LOGS);
        task("work", "{\"type\": \"object\"}");
    }

    private void addCompanion(Operation operation, Target.Execution.Action action) {
        tools.add(new Tool(operation.name(), Source.EXECUTIONS, operation, new Target.Execution(action)));
    }

    /** Serves the task under this name, in place of the one that it had. */
    ServerFixture task(String name, String inputSchema) {
        remove(task);
        Operation operation = new Operation("work", "Forecast next quarter's invoices.", json(inputSchema), true);
        tools.addFirst(new Tool(name, task, operation, new Target.Task(null)));
        return this;
    }

    ServerFixture accountTool(Operation operation) {
        tools.add(new Tool(operation.name(), account, operation, new Target.Mcp(Map.of())));
        return this;
    }

    ServerFixture inCodeMode() {
        Operation operation = new Operation("run_code", "Run code.", json("{\"type\": \"object\"}"), true);
        tools.add(new Tool(operation.name(), new Source(Source.Kind.SERVER, id, slug), operation, new Target.Code()));
        return this;
    }

    void remove(Source source) {
        tools.removeIf(tool -> tool.source().equals(source));
    }

    /** Runs go on until the test ends them, and a call waits this long for one. */
    ServerFixture slow(int waitSeconds) {
        onStart = _ -> {};
        waits = new ToolPackage.Waits(waitSeconds, waitSeconds);
        return this;
    }

    /** Returns once the gateway is sure to see the change, as the registry would. */
    void edit(Runnable change) {
        change.run();
        version.incrementAndGet();
        Blocking.sleep(FreshCache.TRUST);
    }

    /** A client with a new token for this server. */
    McpServer connect() {
        return connect(owner);
    }

    McpServer connect(Caller person) {
        return new McpServer(GatewayServers.url("/mcp/execution/" + slug), services.issue(person, id));
    }

    /** The public API, with a new platform key of the owner's. */
    RequestSpecification api() {
        return given().basePath("/api/v1")
                .header("x-platform-key", services.issue(owner, null))
                .contentType("application/json");
    }

    FakeRun awaitRun() {
        eventually(() -> assertThat(runs).isNotEmpty());
        return runs.getLast();
    }

    /** Starts a run that nothing waits for. */
    FakeRun startRun() {
        CallContext context = InternalCalls.context(owner);
        runs.add(new FakeRun(new RunMessages.Start(
                UUID.randomUUID(), context, task.id(), null, Json.object(), RunMode.LIVE, null, null, null)));
        return runs.getLast();
    }

    PackageKey key(PackageKey.Kind kind) {
        return new PackageKey(kind, owner.organizationId(), id, version.get());
    }

    ToolPackage definition() {
        return new ToolPackage(slug, instructions, guide, waits, toolSearch, List.copyOf(tools), List.of())
                .needing(ownAccess);
    }

    JsonNode answer(Invocation call) {
        calls.add(call);
        return onCall.apply(call);
    }
}
