package qbash.gateway.pipeline;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.AuthContext;
import qbash.gateway.call.AuthorizedToolset;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.Outcome;
import qbash.gateway.call.ToolsetLoader;
import qbash.gateway.guardrail.Calls;
import qbash.gateway.guardrail.GuardrailStage;
import qbash.gateway.handler.Dispatcher;
import qbash.gateway.packages.GuideTokens;
import qbash.gateway.packages.LoadedPackage;
import qbash.gateway.packages.RequestedTool;
import qbash.gateway.ratelimit.RateLimiter;
import qbash.gateway.waiting.StatusWaits;
import qbash.runtime.budget.LargeJson;
import qbash.runtime.cache.FreshCache;
import qbash.runtime.tracing.CurrentSpan;

/**
 * The one path of every call, whichever edge it comes from: authenticate and check access,
 * find the package, check the rate and the guide token, validate, resolve the target, apply guardrails, hold for approval, guard writes, dispatch and wait, apply guardrails, check access again,
 * and record.
 *
 * <p>A failed future means that the caller was turned away or the platform is down. A call that went wrong is an
 * {@link Outcome.Failure}.
 */
@Singleton
public class Pipeline implements Calls {
    private final ToolsetLoader toolsets;
    private final RateLimiter rateLimit;
    private final StatusWaits statusWaits;
    private final NamedTargets namedTargets;
    private final CallGuards guards;
    private final Dispatcher dispatcher;
    private final ProgressReporter progress;
    private final CallRecorder records;
    private final CallSpans spans;
    private final GuardrailStage guardrails;

    Pipeline(
            ToolsetLoader toolsets,
            RateLimiter rateLimit,
            StatusWaits statusWaits,
            NamedTargets namedTargets,
            CallGuards guards,
            Dispatcher dispatcher,
            ProgressReporter progress,
            CallRecorder records,
            CallSpans spans,
            GuardrailStage guardrails) {
        this.toolsets = toolsets;
        this.rateLimit = rateLimit;
        this.statusWaits = statusWaits;
        this.namedTargets = namedTargets;
        this.guards = guards;
        this.dispatcher = dispatcher;
        this.progress = progress;
        this.records = records;
        this.spans = spans;
        this.guardrails = guardrails;
    }

    @Override
    public Future<Outcome> call(AccessCheck access, CallRequest request) {
        long began = System.nanoTime();
        return toolsets.enter(access).compose(toolset -> {
            ActiveCall call = new ActiveCall(access, request, toolset, began);
            return Future.succeededFuture(call).compose(this::serve).transform(ending -> record(call, ending));
        });
    }

    private Future<Outcome> record(ActiveCall call, AsyncResult<Outcome> ending) {
        if (ending.failed()) {
            records.record(call, ending);
            return Future.failedFuture(ending.cause());
        }
        return ending.result().process(() -> {
            records.record(call, ending);
            return ending.result();
        });
    }

    private Future<Outcome> serve(ActiveCall call) {
        AuthContext auth = call.toolset().auth();
        rateLimit.count(auth.admission());
        // An approved call and a snippet's are ours to make, and no sign that their client has moved on.
        if (auth.tokenId() != null && call.isNew() && call.running() == null) {
            statusWaits.called(auth.tokenId());
        }
        call.findTool();
        call.tracedBy(spans.begin(call));
        Future<Outcome> outcome =
                CurrentSpan.during(call.span(), () -> carryOut(call)).recover(Pipeline::asOutcome);
        progress.reportUntil(outcome, call);
        return outcome.compose(reached -> call.elapsed().compareTo(FreshCache.TRUST) < 0 || !call.isNew()
                ? Future.succeededFuture(reached)
                : checkAgain(call, reached));
    }

    private Future<Outcome> carryOut(ActiveCall call) {
        LoadedPackage tools = call.toolset().tools();
        RequestedTool requested = call.unwrap();
        if (call.context().fromSnippet()) {
            SnippetRules.check(call);
        } else if (call.isNew()) {
            GuideTokens.require(tools, requested);
        }
        guardrails.attach(call);
        return LargeJson.process(
                        requested.arguments(),
                        () -> tools.argumentCheck(requested.tool()).accept(requested.arguments()))
                .compose(arguments -> switch (requested.tool().target()) {
                    case Target.ByName named -> namedTargets.call(call, named, arguments, this::carryOut);
                    case Target.Direct target ->
                        guardrails.around(
                                call,
                                arguments,
                                checked -> guards.check(call, checked)
                                        .compose(stopped -> stopped.map(Future::succeededFuture)
                                                .orElseGet(() -> dispatcher.dispatch(call, target, checked))),
                                wider -> dispatcher.dispatch(call, target, wider));
                });
    }

    private static Future<Outcome> asOutcome(Throwable failure) {
        QbashException reason = QbashException.from(failure);
        return reason.code().isTemporary()
                ? Future.failedFuture(reason)
                : Future.succeededFuture(new Outcome.Failure(reason));
    }

    /** Access can end while a call waits. Once a write has been made, no answer may invite a repeat, as a 503 would. */
    private Future<Outcome> checkAgain(ActiveCall call, Outcome outcome) {
        Tool tool = call.tool();
        return toolsets.enter(call.access())
                .map(toolset -> stillServes(toolset, tool, outcome)
                        ? outcome
                        : withhold(outcome, ErrorCode.FORBIDDEN, "what it used is no longer served here"))
                .recover(failure -> tool.operation().writes()
                                && QbashException.from(failure).code().isTemporary()
                        ? Future.succeededFuture(withhold(outcome, ErrorCode.OUTCOME_UNKNOWN, "qbash is partly down"))
                        : Future.failedFuture(failure));
    }

    private static boolean stillServes(AuthorizedToolset now, Tool tool, Outcome outcome) {
        return switch (outcome) {
            case Outcome.Run followed -> now.serves(followed.run());
            case Outcome.Deferred(CallExecution execution, boolean _) ->
                now.tools()
                        .ofAccount(execution.accountId(), execution.operation())
                        .isPresent();
            default -> now.tools().serves(tool);
        };
    }

    private static Outcome withhold(Outcome outcome, ErrorCode code, String reason) {
        String next = outcome instanceof Outcome.Run followed
                ? "Its execution_id is " + followed.run().executionId() + "."
                : "If it writes, check before you repeat it.";
        return new Outcome.Failure(new QbashException(
                code, "The call was made, but its result is held back because %s. %s".formatted(reason, next)));
    }
}
