package qbash.gateway.handler;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInResult;
import qbash.contracts.builtin.BuiltInToolApi;
import qbash.contracts.error.QbashException;
import qbash.contracts.model.AgentMessages;
import qbash.contracts.operation.Invocation;
import qbash.gateway.GatewaySettings;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.Outcome;
import qbash.gateway.call.WaitingCaller;
import qbash.gateway.waiting.RunWaiters;
import qbash.runtime.transport.ApiClient;
import qbash.runtime.transport.ServiceClientFactory;

/** Has the registry answer a built-in tool, and waits for the run that it is about. */
@Singleton
class BuiltInToolHandler {
    private final ApiClient<BuiltInToolApi> registry;
    private final RunWaiters waiters;
    private final int window;
    private final ConsoleLinks links;

    BuiltInToolHandler(ServiceClientFactory clients, RunWaiters waiters, GatewaySettings settings, ConsoleLinks links) {
        this.registry = clients.of(BuiltInToolApi.class);
        this.waiters = waiters;
        this.window = settings.outputWindow();
        this.links = links;
    }

    Future<Outcome> handle(ActiveCall call, JsonNode arguments) {
        return send(call.invocation(arguments)).compose(first -> {
            Optional.ofNullable(first.runId()).ifPresent(call::setRunId);
            return first.again() != null
                            && call.running() != null
                            && !call.context().fromSnippet()
                    ? Future.succeededFuture(new Outcome.Unanswered())
                    : await(call, arguments, first)
                            .map(last -> new Outcome.Result(
                                    last.page() == null ? last.result() : links.add(call, last.result(), last.page())));
        });
    }

    private Future<BuiltInResult> await(ActiveCall call, JsonNode arguments, BuiltInResult first) {
        int seconds = call.waits()
                .seconds(
                        arguments.hasNonNull("wait_seconds")
                                ? arguments.get("wait_seconds").asDouble()
                                : null);
        if (first.again() == null || seconds == 0) {
            return Future.succeededFuture(first);
        }
        Invocation again = new Invocation(
                call.context(), call.tool().source(), call.tool().operation().name(), false, first.again());
        RunWaiters.Wait wait = waiters.join(requireNonNull(first.runId()), Duration.ofSeconds(seconds));
        WaitingCaller waiting = call.request().waiting();
        // A run counts as gone from the start, but a snippet waits as its client would, until its runner hangs up.
        (call.context().fromSnippet() ? waiting.cancelled() : waiting.gone()).onComplete(_ -> wait.end());
        // If the registry is down or busy by then, the caller still needs the id.
        return wait.over()
                .compose(_ -> send(again))
                .recover(failure -> QbashException.from(failure).code().isTemporary()
                        ? Future.succeededFuture(first)
                        : Future.failedFuture(failure));
    }

    private Future<BuiltInResult> send(Invocation call) {
        // To the pipeline a run's own file is no write, but a repeat would begin another.
        boolean beginsFile = call.operation().equals(AgentMessages.WRITE_FILE)
                || (call.operation().equals("files_write") && !call.arguments().has("file_id"));
        return registry.call(
                api -> api.call(new BuiltInCall(call, window)),
                request -> request.queuedAs(call.caller(), call.writes()).repeatable(!call.writes() && !beginsFile));
    }
}
