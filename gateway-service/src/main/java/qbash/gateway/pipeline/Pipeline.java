package qbash.gateway.pipeline;

import io.vertx.core.Future;
import jakarta.inject.Singleton;
import qbash.common.cache.FreshCache;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.operation.Tool;
import qbash.common.run.Attempt;
import qbash.common.run.RunMessages;
import qbash.common.run.RunView;
import qbash.gateway.backend.RegistryClient;

/**
 * The one path of every call, whether it comes from MCP, the API or a running task: authenticate and check access,
 * find the package, validate, guard writes, dispatch and wait, and check access again.
 *
 * <p>A failed future means that the caller was turned away or the platform is down. A call that went wrong is an
 * {@link Outcome.Failure}.
 */
@Singleton
public class Pipeline {
    private final PackageCache packages;
    private final RegistryClient registry;
    private final Dispatcher dispatcher;

    Pipeline(PackageCache packages, RegistryClient registry, Dispatcher dispatcher) {
        this.packages = packages;
        this.registry = registry;
        this.dispatcher = dispatcher;
    }

    public Future<Visit> enter(Gate gate) {
        return gate.admit()
                .compose(admission -> packages.get(admission.packageKey()).map(tools -> new Visit(admission, tools)));
    }

    public Future<Outcome> call(Gate gate, Call call) {
        long began = System.nanoTime();
        return enter(gate).compose(visit -> {
            Tool tool = call.tool().apply(visit.tools());
            return carryOut(visit, tool, call)
                    .compose(outcome -> System.nanoTime() - began < FreshCache.TRUST.toNanos()
                            ? Future.succeededFuture(outcome)
                            : checkAgain(gate, tool, outcome));
        });
    }

    private Future<Outcome> carryOut(Visit visit, Tool tool, Call call) {
        return Future.succeededFuture(call.arguments())
                .map(visit.tools().argumentCheck(tool)::accept)
                .compose(arguments -> guardWrite(visit, tool, call.step()).map(arguments))
                .compose(arguments -> dispatcher.dispatch(visit, tool, arguments))
                .recover(failure -> {
                    QbashException reason = QbashException.from(failure);
                    return reason.code().isOutage()
                            ? Future.failedFuture(reason)
                            : Future.succeededFuture(new Outcome.Failure(reason));
                });
    }

    /** A run's write is on record before it is sent, so that a lost run is repeated only if it wrote nothing. */
    private Future<Void> guardWrite(Visit visit, Tool tool, int step) {
        if (!tool.operation().writes()) {
            return Future.succeededFuture();
        }
        String name = tool.operation().name() + " on " + tool.source().name();
        if (visit.tools().definition().readOnly()) {
            throw new QbashException(ErrorCode.WRITE_REFUSED, "This task is read_only, and %s writes.".formatted(name));
        }
        Attempt attempt = visit.admission().attempt();
        return attempt == null
                ? Future.succeededFuture()
                : registry.recordWrite(new RunMessages.Write(attempt, step, name));
    }

    /** Access can end while a call waits. Once a write has been made, no answer may invite a repeat, as a 503 would. */
    private Future<Outcome> checkAgain(Gate gate, Tool tool, Outcome outcome) {
        return enter(gate)
                .map(visit -> stillServes(visit.tools(), tool, outcome)
                        ? outcome
                        : withhold(outcome, ErrorCode.FORBIDDEN, "what it used is no longer served here"))
                .recover(failure -> tool.operation().writes()
                                && QbashException.from(failure).code().isOutage()
                        ? Future.succeededFuture(withhold(outcome, ErrorCode.OUTCOME_UNKNOWN, "qbash is partly down"))
                        : Future.failedFuture(failure));
    }

    /** By source and operation, since a tool may have been renamed meanwhile. */
    private static boolean stillServes(LoadedPackage now, Tool tool, Outcome outcome) {
        return outcome instanceof Outcome.Run(RunView run, int _) ? now.servesTask(run.taskId()) : now.serves(tool);
    }

    private static Outcome withhold(Outcome outcome, ErrorCode code, String reason) {
        String next = outcome instanceof Outcome.Run(RunView run, int _)
                ? "Its execution_id is " + run.executionId() + "."
                : "If it writes, check before you repeat it.";
        return new Outcome.Failure(new QbashException(
                code, "The call was made, but its result is held back because %s. %s".formatted(reason, next)));
    }
}
