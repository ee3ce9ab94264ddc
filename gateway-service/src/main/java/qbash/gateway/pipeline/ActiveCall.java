package qbash.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.opentelemetry.api.trace.Span;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.common.json.Json;
import qbash.common.operation.Admission;
import qbash.common.operation.Invocation;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.common.operation.Tool;
import qbash.common.run.RunView;
import qbash.gateway.served.GatewayTools;
import qbash.gateway.served.Target;

/** A call on its way through the pipeline, with what has been learned about it so far. */
final class ActiveCall {
    private final Gate gate;
    private final Call request;
    private final Visit visit;
    private final long began;

    private volatile String name;
    private volatile JsonNode given;
    private volatile @Nullable Target target;
    private volatile @Nullable UUID runId;
    private volatile Span span = Span.getInvalid();

    /** @param began by {@link System#nanoTime}, from before the caller was admitted */
    ActiveCall(Gate gate, Call request, Visit visit, long began) {
        this.gate = gate;
        this.request = request;
        this.visit = visit;
        this.began = began;
        this.name = request.name();
        this.given = request.arguments();
    }

    /** Finds the tool that was called. */
    void find() {
        Tool found = request.tool().apply(visit.tools());
        aimAt(isNew() ? Target.of(visit.tools(), found, given) : new Target(found, given, null));
    }

    /** From here on, a call of {@code call_tool} is a call of the tool that it names. */
    Target unwrap() {
        Target outer = requireNonNull(target);
        if (!outer.tool().equals(GatewayTools.CALL)) {
            return outer;
        }
        JsonNode wrapped = visit.tools().argumentCheck(outer.tool()).accept(outer.arguments());
        name = wrapped.path("name").asText();
        given = wrapped.has("arguments") ? wrapped.path("arguments") : Json.object();
        return aimAt(Target.of(visit.tools(), visit.tools().behindSearch(name), given)
                .orTokenOf(outer));
    }

    private Target aimAt(Target found) {
        target = found;
        name = found.tool().name();
        given = found.arguments();
        return found;
    }

    /** Call only once the caller is known to have access to the run. */
    void concerns(RunView run) {
        concerns(run.executionId());
    }

    void concerns(UUID executionId) {
        runId = executionId;
    }

    /** Or else it has been approved, and so has shown its guide token already. */
    boolean isNew() {
        return request.approvalId() == null;
    }

    Admission.@Nullable Running running() {
        return visit.pass().admission().running();
    }

    Invocation invocation(JsonNode arguments) {
        Operation operation = tool().operation();
        return new Invocation(
                visit.caller(), running(), tool().source(), operation.name(), operation.writes(), arguments);
    }

    Gate gate() {
        return gate;
    }

    Call request() {
        return request;
    }

    Visit visit() {
        return visit;
    }

    String name() {
        return name;
    }

    JsonNode given() {
        return given;
    }

    /** Only after {@link #find} has succeeded. */
    Tool tool() {
        return requireNonNull(target).tool();
    }

    Source.@Nullable Kind sourceKind() {
        Target found = target;
        return found == null ? null : found.tool().source().kind();
    }

    void tracedBy(Span begun) {
        span = begun;
    }

    Span span() {
        return span;
    }

    @Nullable
    UUID runId() {
        return runId;
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }
}
