package qbash.gateway.handler;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.Guarding;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.Target;
import qbash.contracts.packages.PackageKey;
import qbash.contracts.run.OutputRange;
import qbash.contracts.run.RunApi;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunTrigger;
import qbash.contracts.run.RunView;
import qbash.contracts.service.Caller;
import qbash.gateway.GatewaySettings;
import qbash.gateway.backend.RegistryClient;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.CallOptions;
import qbash.gateway.call.Outcome;
import qbash.gateway.waiting.RunWaiters;
import qbash.runtime.transport.ApiClient;
import qbash.runtime.transport.ServiceClientFactory;

/** Starts a run, and waits for it as long as the package says. */
@Singleton
class TaskHandler {
    private final ApiClient<RunApi> runs;
    private final RegistryClient registry;
    private final RunWaiters waiters;
    private final int window;

    TaskHandler(ServiceClientFactory clients, RegistryClient registry, RunWaiters waiters, GatewaySettings settings) {
        this.runs = clients.of(RunApi.class);
        this.registry = registry;
        this.waiters = waiters;
        this.window = settings.outputWindow();
    }

    Future<Outcome> handle(ActiveCall call, Target.Task target, JsonNode inputs) {
        CallContext context =
                call.startsChild() ? call.context() : call.context().detached();
        CallOptions options = call.request().options();
        UUID taskId = call.tool().source().resourceId();
        UUID runId = newRunId(context, options, taskId);
        RunMessages.Start request = new RunMessages.Start(
                runId,
                context,
                taskId,
                target.revision(),
                inputs,
                options.mode(),
                options.trigger(),
                call.toolset().consentFor(call.tool()),
                guardingOf(call));
        return startAndWait(call, runId, api -> api.start(request));
    }

    Future<Outcome> runCode(ActiveCall call, String code) {
        UUID runId = newRunId(
                call.context(), call.request().options(), call.tool().source().resourceId());
        RunMessages.StartSnippet request = new RunMessages.StartSnippet(runId, call.context(), code, guardingOf(call));
        return startAndWait(call, runId, api -> api.startSnippet(request));
    }

    private Future<Outcome> startAndWait(ActiveCall call, UUID runId, Function<RunApi, RunView> starting) {
        CallContext context = call.context();
        Supplier<Future<RunView>> start =
                () -> start(context.caller(), runId, starting).onSuccess(run -> call.setRunId(run.executionId()));
        // A server's tool gives the first window. An endpoint and the API give the whole output.
        Supplier<Future<RunView>> look = () -> context.serverId() == null
                ? registry.run(context.caller(), runId)
                : registry.run(context.caller(), runId, new OutputRange(0, window));
        // A child is for its parent's runner to carry out.
        int seconds = call.running() == null ? call.waits().callSeconds() : 0;
        return (seconds == 0
                        ? start.get()
                        : ExecutionHandler.await(call, waiters.begin(runId, Duration.ofSeconds(seconds)), start, look))
                .map(run -> new Outcome.Run(run, 0, true));
    }

    private static @Nullable Guarding guardingOf(ActiveCall call) {
        PackageKey key = call.toolset().packageKey();
        if (key.kind() == PackageKey.Kind.GUARDRAIL) {
            return call.toolset()
                            .tools()
                            .checksOf(key.id())
                            .getFirst()
                            .guardrail()
                            .organizationWide()
                    ? Guarding.ORGANIZATIONS_JUDGE
                    : Guarding.JUDGE;
        }
        return call.checks().all().isEmpty() ? null : Guarding.GUARDED;
    }

    private static UUID newRunId(CallContext context, CallOptions options, UUID sourceId) {
        if (context.idempotencyKey() == null) {
            return UUID.randomUUID();
        }
        UUID starterId = Optional.ofNullable(options.trigger())
                .map(RunTrigger::triggerId)
                .orElse(context.caller().personId());
        return RunMessages.runIdFor(sourceId, starterId, options.mode(), context.idempotencyKey());
    }

    private Future<RunView> start(Caller caller, UUID runId, Function<RunApi, RunView> starting) {
        return runs.call(starting, request -> request.as(caller)).recover(failure -> {
            QbashException reason = QbashException.from(failure);
            throw reason.code() == ErrorCode.REPLY_LOST
                    ? QbashException.outcomeUnknown(
                            "%s If the run began, its execution_id is %s.".formatted(reason.getMessage(), runId))
                    : reason;
        });
    }
}
