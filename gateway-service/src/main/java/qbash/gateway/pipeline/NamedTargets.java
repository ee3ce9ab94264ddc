package qbash.gateway.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.RunMode;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.run.RunStatusSummary;
import qbash.contracts.run.RunView;
import qbash.gateway.call.AccessCheck;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.CallRequest;
import qbash.gateway.call.Outcome;
import qbash.gateway.call.ToolsetLoader;
import qbash.gateway.guardrail.GuardrailStage;
import qbash.gateway.guardrail.GuardrailTrial;
import qbash.gateway.handler.ConsoleLinks;
import qbash.gateway.handler.Dispatcher;

/** Turns a call that names a task, a folder, a graph or a guardrail in an argument into a call of that one. */
@Singleton
class NamedTargets {
    private static final String JOB_ID = "job_id";

    private final RequestAuthorizer authorizer;
    private final ToolsetLoader toolsets;
    private final Dispatcher dispatcher;
    private final ConsoleLinks links;
    private final Reruns reruns;
    private final GuardrailTrial trial;
    private final GuardrailStage guardrails;

    NamedTargets(
            RequestAuthorizer authorizer,
            ToolsetLoader toolsets,
            Dispatcher dispatcher,
            ConsoleLinks links,
            Reruns reruns,
            GuardrailTrial trial,
            GuardrailStage guardrails) {
        this.authorizer = authorizer;
        this.toolsets = toolsets;
        this.dispatcher = dispatcher;
        this.links = links;
        this.reruns = reruns;
        this.trial = trial;
        this.guardrails = guardrails;
    }

    /** @param pipeline takes the inner call through the same checks as any other */
    Future<Outcome> call(
            ActiveCall call, Target.ByName target, JsonNode arguments, Function<ActiveCall, Future<Outcome>> pipeline) {
        return switch (target) {
            case Target.FolderByName _ ->
                toFolder(call, arguments)
                        .compose(inner -> pipeline.apply(inner).map(outcome -> linkDocument(inner, outcome)));
            case Target.GraphByName _ ->
                toGraph(call, arguments)
                        .compose(inner -> pipeline.apply(inner).map(outcome -> linkGraph(inner, outcome)));
            case Target.GuardrailByName _ ->
                toolsets.enter(authorizer.toGuardrail(
                                call.context(), arguments.path("guardrail").asText()))
                        .compose(
                                guardrail -> trial.run(guardrail, Json.convert(arguments, GuardrailTrial.Sample.class)))
                        .map(report -> new Outcome.Result(ToolResults.json(report)));
            case Target.TaskByName _ when text(arguments, JOB_ID).isPresent() -> followPreview(call, arguments);
            case Target.TaskByName task ->
                toTask(call, task, arguments)
                        .compose(pipeline)
                        .compose(outcome -> outcome instanceof Outcome.Run started
                                ? present(call, arguments, started.run())
                                : Future.succeededFuture(outcome));
        };
    }

    private Future<ActiveCall> toFolder(ActiveCall call, JsonNode arguments) {
        String folder = text(arguments, "folder_id")
                .or(() -> text(arguments, "folder"))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.INVALID_ARGUMENTS,
                        "Give the folder's name as 'folder', or its 'folder_id'. list_memory_folders has both."));
        return redirect(
                call,
                authorizer.toFolder(
                        call.context(), folder, call.tool().operation().writes()),
                sameOperation(call, arguments));
    }

    private Future<ActiveCall> toGraph(ActiveCall call, JsonNode arguments) {
        return redirect(
                call,
                authorizer.toGraph(
                        call.context(),
                        arguments.path("graph").asText(),
                        call.tool().operation().writes()),
                sameOperation(call, arguments));
    }

    private static CallRequest sameOperation(ActiveCall call, JsonNode arguments) {
        return CallRequest.byName(
                call.tool().operation().name(),
                copy(arguments).remove(List.of("folder", "folder_id", "graph")),
                call.request().options(),
                call.request().waiting());
    }

    /** A person reviews there what has been proposed. */
    private Outcome linkGraph(ActiveCall call, Outcome outcome) {
        return outcome instanceof Outcome.Result(JsonNode result)
                        && call.tool().operation().writes()
                ? new Outcome.Result(links.add(
                        call, result, "/graphs/" + call.tool().source().resourceId()))
                : outcome;
    }

    private Outcome linkDocument(ActiveCall call, Outcome outcome) {
        String page = "/memory/%s/{memory_id}".formatted(call.tool().source().resourceId());
        Operation operation = call.tool().operation();
        return outcome instanceof Outcome.Result(JsonNode result)
                        && operation.writes()
                        && !operation.name().equals("memories_delete")
                ? new Outcome.Result(links.add(call, result, page))
                : outcome;
    }

    private Future<ActiveCall> toTask(ActiveCall call, Target.TaskByName target, JsonNode arguments) {
        Integer revision = arguments.has("revision") ? arguments.get("revision").asInt() : null;
        Optional<String> repeated = text(arguments, "rerun_of");
        if (repeated.isPresent()) {
            if (!arguments.path("inputs").isEmpty()) {
                throw new QbashException(ErrorCode.INVALID_ARGUMENTS, "Give either 'rerun_of' or 'inputs'.");
            }
            return reruns.of(call.context().caller(), repeated.get())
                    .compose(run -> toTask(call, run.taskId(), run.mode(), revision, run.inputs()));
        }
        String task = text(arguments, "task_id")
                .or(() -> text(arguments, "id_or_slug"))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.INVALID_ARGUMENTS, "Give the task's id or name as 'task_id'. list_tasks has both."));
        return toTask(
                call, task, target.mode(), revision, arguments.has("inputs") ? arguments.get("inputs") : Json.object());
    }

    private Future<ActiveCall> toTask(
            ActiveCall call, String task, RunMode mode, @Nullable Integer revision, JsonNode inputs) {
        return redirect(
                call,
                authorizer.toTask(call.context(), task, mode, revision),
                CallRequest.ofOnlyTool(
                        inputs,
                        call.request().options().in(mode),
                        call.request().waiting()));
    }

    private Future<ActiveCall> redirect(ActiveCall call, AccessCheck access, CallRequest request) {
        return toolsets.enter(access).map(toolset -> call.redirected(access, request, toolset));
    }

    private Future<Outcome> present(ActiveCall call, JsonNode arguments, RunView run) {
        if (call.tool().target() instanceof Target.TaskByName(RunMode asked) && asked == RunMode.PREVIEW) {
            return followPreview(
                    call, copy(arguments).put(JOB_ID, run.executionId().toString()));
        }
        return Future.succeededFuture(new Outcome.Result(links.add(
                call,
                ToolResults.json(RunStatusSummary.of(
                        run, "Pass this execution_id to get_task_result, which waits for the output.")),
                "/runs/{execution_id}")));
    }

    /** Once a preview has begun, its tool is an ordinary built-in one. */
    private Future<Outcome> followPreview(ActiveCall call, JsonNode arguments) {
        return dispatcher
                .dispatch(call, new Target.BuiltIn(), arguments)
                .compose(outcome -> guardrails.stored(call, outcome));
    }

    /** Models send an empty text for an argument that they mean to leave out. */
    private static Optional<String> text(JsonNode arguments, String name) {
        return Optional.of(arguments.path(name).asText("")).filter(text -> !text.isBlank());
    }

    private static ObjectNode copy(JsonNode arguments) {
        return Json.object().setAll((ObjectNode) arguments);
    }
}
