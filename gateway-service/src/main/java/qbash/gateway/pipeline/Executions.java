package qbash.gateway.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.operation.BuiltInOperations;
import qbash.common.operation.Invocation;
import qbash.common.operation.PackageKey;
import qbash.common.operation.ToolResults;
import qbash.common.run.RunMessages;
import qbash.common.run.RunView;
import qbash.common.text.Ids;
import qbash.gateway.backend.RegistryClient;

/** Starts runs, waits for them, and answers the tools that follow one. */
@Singleton
class Executions {
    private final RegistryClient registry;
    private final RunWaiters waiters;

    Executions(RegistryClient registry, RunWaiters waiters) {
        this.registry = registry;
        this.waiters = waiters;
    }

    Future<Outcome> start(Visit visit, Invocation call) {
        UUID runId = UUID.randomUUID();
        PackageKey via = visit.admission().packageKey();
        UUID serverId = via.kind() == PackageKey.Kind.SERVER ? via.id() : null;
        RunMessages.Start request =
                new RunMessages.Start(runId, call.caller(), call.source().resourceId(), serverId, call.arguments());
        Supplier<Future<RunView>> start = () -> registry.start(request).recover(failure -> {
            QbashException reason = QbashException.from(failure);
            throw reason.code() == ErrorCode.REPLY_LOST
                    ? QbashException.outcomeUnknown(
                            "%s If the run began, its execution_id is %s.".formatted(reason.getMessage(), runId))
                    : reason;
        });
        return await(visit, runId, visit.tools().definition().waits().callSeconds(), start)
                .map(run -> new Outcome.Run(run, 0));
    }

    Future<Outcome> follow(Visit visit, Invocation call) {
        JsonNode arguments = call.arguments();
        UUID runId = Ids.parse(arguments.path("execution_id").asText()).orElseThrow(RunView::notFound);
        if (call.operation().equals(BuiltInOperations.GET_TASK_LOGS.name())) {
            return servedHere(visit, registry.runSummary(visit.caller(), runId))
                    .compose(_ -> registry.logs(
                            visit.caller(), runId, arguments.path("after").asInt()))
                    .map(page -> new Outcome.Result(ToolResults.json(page)));
        }
        int usual = visit.tools().definition().waits().callSeconds();
        int waitSeconds = (int) Math.min(usual, arguments.path("wait_seconds").asDouble(usual));
        return await(visit, runId, waitSeconds, () -> servedHere(visit, registry.run(visit.caller(), runId)))
                .map(run -> new Outcome.Run(run, arguments.path("output_offset").asInt()));
    }

    private static Future<RunView> servedHere(Visit visit, Future<RunView> found) {
        return found.compose(run -> visit.tools().servesTask(run.taskId())
                ? Future.succeededFuture(run)
                : Future.failedFuture(RunView.notFound()));
    }

    /** Listens for the end before the first look, so that it cannot fall between the two. */
    private Future<RunView> await(Visit visit, UUID runId, int seconds, Supplier<Future<RunView>> firstLook) {
        if (seconds == 0) {
            return firstLook.get();
        }
        RunWaiters.Wait wait = waiters.begin(runId, Duration.ofSeconds(seconds));
        return firstLook
                .get()
                .compose(run -> run.status().isFinal()
                        ? Future.succeededFuture(run)
                        // If the registry is down by then, the caller still needs the execution id.
                        : wait.over()
                                .compose(_ -> registry.run(visit.caller(), runId))
                                .otherwise(run))
                .onComplete(_ -> wait.end());
    }
}
