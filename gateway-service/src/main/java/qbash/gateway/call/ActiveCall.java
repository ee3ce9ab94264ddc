package qbash.gateway.call;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.opentelemetry.api.trace.Span;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.CallingRun;
import qbash.contracts.operation.Invocation;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.packages.ToolPackage;
import qbash.gateway.packages.GatewayTools;
import qbash.gateway.packages.RequestedTool;

/** A call on its way through the pipeline, with what has been learned about it so far. */
public final class ActiveCall {
    private final AccessCheck access;
    private final CallRequest request;
    private final AuthorizedToolset toolset;
    private final CallContext context;
    private final long began;
    private final AtomicReference<@Nullable UUID> runId;
    private final CallChecks checks;
    private volatile String name;
    private volatile JsonNode given;
    private volatile @Nullable RequestedTool requested;
    private volatile Span span = Span.getInvalid();

    /** @param began by {@link System#nanoTime}, from before the caller was admitted */
    public ActiveCall(AccessCheck access, CallRequest request, AuthorizedToolset toolset, long began) {
        this(access, request, toolset, contextOf(request, toolset), began, new AtomicReference<>(), new CallChecks());
    }

    private ActiveCall(
            AccessCheck access,
            CallRequest request,
            AuthorizedToolset toolset,
            CallContext context,
            long began,
            AtomicReference<@Nullable UUID> runId,
            CallChecks checks) {
        this.access = access;
        this.request = request;
        this.toolset = toolset;
        this.context = context;
        this.began = began;
        this.runId = runId;
        this.checks = checks;
        this.name = request.name();
        this.given = request.arguments();
    }

    private static CallContext contextOf(CallRequest request, AuthorizedToolset toolset) {
        AuthContext auth = toolset.auth();
        return new CallContext(
                auth.caller(),
                auth.authentication(),
                auth.tokenId(),
                toolset.serverId(),
                auth.admission().running(),
                request.fromRun().step(),
                request.options().depth(),
                request.options().idempotencyKey());
    }

    /** The call that this one stands for, to a task or a folder that its arguments name. */
    public ActiveCall redirected(AccessCheck otherAccess, CallRequest otherRequest, AuthorizedToolset otherToolset) {
        ActiveCall inner = new ActiveCall(otherAccess, otherRequest, otherToolset, context, began, runId, checks);
        inner.findTool();
        return inner;
    }

    /** For checking the answer of an earlier call of another tool, as part of this one. */
    public ActiveCall standingFor(Tool other) {
        ActiveCall earlier = new ActiveCall(access, request, toolset, context, began, runId, checks);
        earlier.select(new RequestedTool(other, Json.object(), null));
        return earlier;
    }

    public void findTool() {
        Tool found = request.tool().apply(toolset.tools());
        select(isNew() ? RequestedTool.of(toolset.tools(), found, given) : new RequestedTool(found, given, null));
    }

    /** From here on, a call of {@code call_tool}, or of an app's like tool, is a call of the tool that it names. */
    public RequestedTool unwrap() {
        RequestedTool outer = requireNonNull(requested);
        if (!outer.tool().equals(GatewayTools.CALL) && !(outer.tool().target() instanceof Target.AppCall)) {
            return outer;
        }
        JsonNode wrapped = toolset.tools().argumentCheck(outer.tool()).accept(outer.arguments());
        name = wrapped.path("name").asText();
        given = wrapped.has("arguments") ? wrapped.path("arguments") : Json.object();
        if (outer.tool().target() instanceof Target.AppCall(String prefix)) {
            return select(new RequestedTool(toolset.tools().named(prefix + name), given, null));
        }
        return select(RequestedTool.of(toolset.tools(), toolset.tools().behindSearch(name), given)
                .orTokenOf(outer));
    }

    private RequestedTool select(RequestedTool found) {
        requested = found;
        name = found.tool().name();
        given = found.arguments();
        return found;
    }

    /** Call only once the caller is known to have access to the run. */
    public void setRunId(UUID executionId) {
        runId.set(executionId);
    }

    /** Or else it has been approved, and so has shown its guide token already. */
    public boolean isNew() {
        return request.approvalId() == null;
    }

    public CallContext context() {
        return context;
    }

    public @Nullable CallingRun running() {
        return context.running();
    }

    /** For the call of a task: whether its run is the caller's child. One that a snippet names, as in {@code run_task}, stands alone. */
    public boolean startsChild() {
        return running() != null && !(context.fromSnippet() && toolset.serverId() == null);
    }

    public Invocation invocation(JsonNode arguments) {
        Operation operation = tool().operation();
        return new Invocation(context, tool().source(), operation.name(), operation.writes(), arguments);
    }

    /** It shares them with a call that it stands for. */
    public CallChecks checks() {
        return checks;
    }

    public AccessCheck access() {
        return access;
    }

    public CallRequest request() {
        return request;
    }

    public AuthorizedToolset toolset() {
        return toolset;
    }

    public ToolPackage.Waits waits() {
        return toolset.tools().definition().waits();
    }

    public String name() {
        return name;
    }

    public JsonNode given() {
        return given;
    }

    /** Only after {@link #findTool} has succeeded. */
    public Tool tool() {
        return requireNonNull(requested).tool();
    }

    public Source.@Nullable Kind sourceKind() {
        RequestedTool found = requested;
        return found == null ? null : found.tool().source().kind();
    }

    public void tracedBy(Span begun) {
        span = begun;
    }

    public Span span() {
        return span;
    }

    public @Nullable UUID runId() {
        return runId.get();
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }
}
