package qbash.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.AsyncResult;
import jakarta.enterprise.inject.Any;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.connector.SqlLexer;
import qbash.contracts.error.QbashException;
import qbash.contracts.event.ToolCall;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.packages.Preset;
import qbash.contracts.text.StoredText;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.AuthorizedToolset;
import qbash.gateway.call.Outcome;
import qbash.gateway.calllog.CallLogPublisher;
import qbash.runtime.concurrent.Lazy;
import qbash.runtime.tracing.CurrentSpan;

/** Describes finished calls for the call log, metrics and traces. Nothing that a caller, a task or an upstream said is repeated but names. */
@Singleton
class CallRecorder {
    private static final int MAX_NAMES = 50;
    private static final int MAX_NAME_LENGTH = 64;
    private static final int MAX_STATEMENT_READ = 100_000;
    private static final int MAX_STATEMENT_TOKENS = 2_000;
    private static final int MAX_STATEMENT_BYTES = 8_000;
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^\\p{L}\\p{N}_.$/\\[\\]-]");

    private final Lazy<CallLogPublisher> log;
    private final OutcomePresenter results;
    private final Lazy<CallMetrics> metrics;

    CallRecorder(@Any CallLogPublisher log, OutcomePresenter results, CallMetrics metrics) {
        this.log = Lazy.unwrapping(log);
        this.results = results;
        this.metrics = Lazy.unwrapping(metrics);
    }

    /** The record is made at once. Left for later, it would keep a result of any size in memory. */
    void record(ActiveCall call, AsyncResult<Outcome> ending) {
        Duration took = call.elapsed();
        Outcome outcome =
                ending.succeeded() ? ending.result() : new Outcome.Failure(QbashException.from(ending.cause()));
        Optional<CallError> fault = CallError.in(call, outcome);
        OutcomeCategory verdict = fault.map(found -> OutcomeCategory.of(found.code()))
                .orElseGet(() -> statusOf(outcome) == ToolCall.Status.RUNNING
                        ? OutcomeCategory.RUNNING
                        : OutcomeCategory.SUCCESS);
        CallSpans.end(call, verdict, fault);
        if (outcome instanceof Outcome.Unanswered || (outcome instanceof Outcome.Deferred && call.running() != null)) {
            // A run asks again and again until its call is decided. Only the last time counts.
            return;
        }
        metrics.get().count(call.sourceKind(), verdict, took);
        AuthorizedToolset toolset = call.toolset();
        ToolCall record = new ToolCall(
                UUID.randomUUID(),
                toolset.serverId(),
                toolset.caller().personId(),
                toolset.auth().authentication(),
                toolset.auth().tokenId(),
                safeName(call.name()),
                Instant.now().minus(took),
                took.toMillis(),
                fault.isPresent() ? ToolCall.Status.ERROR : statusOf(outcome),
                argumentNames(call),
                ending.succeeded() ? Json.bytes(results.present(outcome)).length : 0,
                fault.map(CallError::code).orElse(null),
                fault.map(CallError::sentence).orElse(null),
                runOf(call),
                Preset.of(toolset.packageKey()).orElse(null),
                call.checks().fired(),
                queryOf(call, outcome));
        CurrentSpan.run(call.span(), () -> log.get().record(toolset.caller().organizationId(), record));
    }

    /** A call that is held is no query until it is made. */
    private static ToolCall.@Nullable Query queryOf(ActiveCall call, Outcome outcome) {
        if (call.sourceKind() != Source.Kind.ACCOUNT
                || !(call.tool().target() instanceof Target.Sql)
                || outcome instanceof Outcome.Blocked
                || (outcome instanceof Outcome.Deferred deferred
                        && deferred.execution().status() == CallExecution.Status.AWAITING_APPROVAL)) {
            return null;
        }
        JsonNode counts =
                outcome instanceof Outcome.Result(JsonNode result) ? result.path("structuredContent") : Json.object();
        JsonNode rows = counts.has("rows_affected") ? counts.get("rows_affected") : counts.path("row_count");
        String sql = call.given().path("sql").asText();
        return new ToolCall.Query(
                call.tool().source().resourceId(),
                StoredText.clean(
                        SqlLexer.withoutLiterals(
                                sql.substring(0, Math.min(sql.length(), MAX_STATEMENT_READ)), MAX_STATEMENT_TOKENS),
                        MAX_STATEMENT_BYTES),
                rows.isNumber() ? rows.asLong() : null);
    }

    /** A snippet's call that has no run of its own is shown with the snippet's. */
    private static @Nullable UUID runOf(ActiveCall call) {
        return call.runId() == null && call.context().fromSnippet()
                ? requireNonNull(call.running()).attempt().runId()
                : call.runId();
    }

    private static List<String> argumentNames(ActiveCall call) {
        return call.given()
                .propertyStream()
                .limit(MAX_NAMES)
                .map(argument -> safeName(argument.getKey()))
                .toList();
    }

    private static ToolCall.Status statusOf(Outcome outcome) {
        boolean goesOn = (outcome instanceof Outcome.Run followed
                        && !followed.run().status().isFinal())
                || (outcome instanceof Outcome.Deferred deferred
                        && deferred.execution().answer() == null);
        return goesOn ? ToolCall.Status.RUNNING : ToolCall.Status.SUCCESS;
    }

    static String safeName(String chosen) {
        return NOT_IN_A_NAME
                .matcher(chosen.substring(0, Math.min(chosen.length(), MAX_NAME_LENGTH)))
                .replaceAll("?");
    }
}
