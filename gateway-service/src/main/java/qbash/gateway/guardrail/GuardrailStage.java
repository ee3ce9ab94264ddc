package qbash.gateway.guardrail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import qbash.contracts.connector.CallExecution;
import qbash.contracts.error.QbashException;
import qbash.contracts.guardrail.Check;
import qbash.contracts.guardrail.ValueScanner;
import qbash.contracts.json.Json;
import qbash.contracts.model.AgentMessages;
import qbash.contracts.model.Chat;
import qbash.contracts.model.Question;
import qbash.contracts.operation.HostRequest;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.run.RunView;
import qbash.gateway.call.ActiveCall;
import qbash.gateway.call.Outcome;
import qbash.gateway.packages.LoadedPackage;
import qbash.runtime.budget.LargeJson;

/** The pipeline's stage that checks a call before it is sent, and its outcome before anyone sees it. */
@Singleton
public class GuardrailStage {
    /**
     * The built-in tools that carry people's data. The others define things, as the API's own routes do, or are a run's
     * machinery. To mask a script or a secret on its way to be saved would only break it.
     */
    private static final Set<String> CARRY_DATA = Set.of(
            "read_file",
            "files_read",
            "files_write",
            AgentMessages.WRITE_FILE,
            "answer_question",
            Question.OPERATION,
            "remember",
            "recall",
            "build_task",
            "revise_task");

    /** These show what runs have stored. A run has had its own checks, but may have begun where these guardrails do not hold. */
    private static final Set<String> SHOW_RUNS = Set.of(
            "get_task_result",
            "get_task_log",
            "get_task_log_steps",
            "monitor_task_log",
            "list_task_runs",
            "read_conversation",
            "run_tests",
            "list_conversations",
            "list_turns",
            "list_notes");

    private final Inspector inspector;
    private final BodyInspector bodies;

    GuardrailStage(Inspector inspector, BodyInspector bodies) {
        this.inspector = inspector;
        this.bodies = bodies;
    }

    /** Call it before a call is turned into that of a task or a folder that it names, and after. */
    public void attach(ActiveCall call) {
        LoadedPackage tools = call.toolset().tools();
        call.checks().add(tools.checksOf(call.tool().source().id()));
        call.checks().add(tools.commonChecks());
        if (tools.definition().ownAccess().containsKey(call.tool().name())) {
            // The server's editors would see, by a judge or an approval, what the caller has let only the tool see.
            tools.commonChecks().stream()
                    .filter(check ->
                            check.check().showsValues() && !check.guardrail().organizationWide())
                    .findFirst()
                    .ifPresent(check -> {
                        throw Inspector.undecided(
                                call.checks(),
                                check,
                                Check.Stage.ARGUMENTS,
                                "This tool uses its caller's own access, which only the organization's guardrails may show to a person, a model or a task.");
                    });
        }
    }

    /** {@code send} makes the call with the checked arguments. {@code reread} reads more of what that has read, with no further approval. */
    public Future<Outcome> around(
            ActiveCall call,
            JsonNode arguments,
            Function<JsonNode, Future<Outcome>> send,
            Function<JsonNode, Future<Outcome>> reread) {
        if (call.checks().all().isEmpty()) {
            return send.apply(arguments);
        }
        String name = call.tool().operation().name();
        return switch (call.tool().target()) {
            case Target.Model _ -> chat(call, arguments, send);
            case Target.RunOutput _ -> runOutput(call, arguments);
            case Target.RevealedSecrets _, Target.ServerInfo _ -> send.apply(arguments);
            case Target.Execution _ ->
                send.apply(arguments)
                        .compose(outcome -> outcome instanceof Outcome.Deferred deferred
                                ? lateAnswer(call, deferred)
                                : stored(call, outcome));
            case Target.BuiltIn _
            when !CARRY_DATA.contains(name) ->
                send.apply(arguments)
                        .compose(outcome ->
                                SHOW_RUNS.contains(name) ? stored(call, outcome) : Future.succeededFuture(outcome));
            default -> {
                refuseIfUnreadable(call);
                yield inspect(call, subject(call, Check.Stage.ARGUMENTS, arguments))
                        .compose(checked ->
                                send.apply(checked).compose(outcome -> answer(call, checked, outcome, reread)));
            }
        };
    }

    private static void refuseIfUnreadable(ActiveCall call) {
        String name = call.tool().operation().name();
        boolean tunnel = call.tool().target() instanceof Target.Host && name.equals(HostRequest.CONNECT);
        boolean export = call.tool().target() instanceof Target.Folder && name.equals("memories_export");
        call.checks().all().stream()
                .filter(check -> check.hides()
                        && (check.isOn(Check.Stage.RESULT)
                                ? tunnel || export
                                : tunnel && check.isOn(Check.Stage.ARGUMENTS)))
                .findFirst()
                .ifPresent(check -> {
                    throw Inspector.undecided(
                            call.checks(),
                            check,
                            Check.Stage.ARGUMENTS,
                            tunnel
                                    ? "It cannot read a protocol other than HTTP."
                                    : "It cannot read an export. Read the documents one by one.");
                });
    }

    private Future<Outcome> chat(ActiveCall call, JsonNode arguments, Function<JsonNode, Future<Outcome>> send) {
        Payload input = Payload.ofChat(arguments);
        int news = input.sinceLastReply();
        Subject asked = subject(call, Check.Stage.MODEL_INPUT, input.parts())
                .ofCall(arguments, Json::object)
                .judging(parts -> Json.tree(parts.valueStream()
                        .skip(Math.max(0, parts.size() - news))
                        .toList()));
        return inspect(call, asked)
                .map(input::replaceWith)
                .compose(send)
                .compose(outcome -> reply(call, arguments, outcome));
    }

    private Future<Outcome> reply(ActiveCall call, JsonNode arguments, Outcome outcome) {
        if (!(outcome instanceof Outcome.Result(JsonNode result))
                || !(result.get("structuredContent") instanceof ObjectNode reply)) {
            return failure(call, Check.Stage.MODEL_OUTPUT, outcome);
        }
        Payload output = Payload.ofChat(reply);
        ArrayNode parts = output.parts();
        return inspect(call, subject(call, Check.Stage.MODEL_OUTPUT, parts).ofCall(arguments, () -> reply))
                .map(checked -> {
                    output.replaceWith(checked);
                    if (ValueScanner.isChanged(checked, parts)) {
                        reply.remove("reasoning_state");
                    }
                    return new Outcome.Result(
                            ToolResults.text(reply.path("content").asText()).set("structuredContent", reply));
                });
    }

    /** The tool's source is named after the task's operation. */
    private Future<Outcome> runOutput(ActiveCall call, JsonNode arguments) {
        String task = call.tool().source().name();
        JsonNode output = arguments.path("output");
        return inspect(
                        call,
                        Subject.of(Check.Stage.RESULT, task, task, output)
                                .ofCall(arguments.path("inputs"), () -> output))
                .compose(checked -> LargeJson.process(checked, () -> new Outcome.Result(ToolResults.json(checked))));
    }

    private Future<Outcome> answer(
            ActiveCall call, JsonNode arguments, Outcome outcome, Function<JsonNode, Future<Outcome>> send) {
        return switch (outcome) {
            case Outcome.Deferred(CallExecution execution, boolean started)
            when execution.answer() != null -> {
                Outcome ended = Outcome.of(execution);
                boolean ofModel = execution.operation().equals(Chat.OPERATION)
                        && ended instanceof Outcome.Result(JsonNode result)
                        && result.at("/structuredContent/usage").isObject();
                yield (ofModel ? reply(call, arguments, ended) : answer(call, arguments, ended, send))
                        .map(checked -> new Outcome.Deferred(execution.ended(checked.asAnswer()), started));
            }
            case Outcome _ when call.checks().on(Check.Stage.RESULT).isEmpty() -> Future.succeededFuture(outcome);
            case Outcome.Result(JsonNode result) ->
                maskEdges(call, arguments, result, send).compose(whole -> result(call, arguments, whole));
            case Outcome.Streamed streamed
            when !HostRequest.isTunnel(call.tool().operation().name()) -> bodies.answer(call, arguments, streamed);
            default -> failure(call, Check.Stage.RESULT, outcome);
        };
    }

    /** A connector call that was slow or held, as {@code check_task_status} gives it. Its arguments are gone by then. */
    private Future<Outcome> lateAnswer(ActiveCall call, Outcome.Deferred deferred) {
        CallExecution execution = deferred.execution();
        Optional<Tool> made = call.toolset()
                .tools()
                .ofAccount(execution.accountId(), execution.operation())
                .filter(tool -> tool.target() instanceof Target.Upstream);
        if (execution.answer() == null || made.isEmpty()) {
            return Future.succeededFuture(deferred);
        }
        call.checks().on(Check.Stage.RESULT).stream()
                .filter(check -> String.valueOf(check.check().expression()).contains("arguments") && check.hides())
                .findFirst()
                .ifPresent(check -> {
                    throw Inspector.undecided(
                            call.checks(),
                            check,
                            Check.Stage.RESULT,
                            "The arguments of a call that was slow or held are not kept.");
                });
        return answer(
                call.standingFor(made.get()),
                Json.object(),
                deferred,
                _ -> Future.failedFuture(new IllegalStateException("An upstream's answer is no window")));
    }

    private Future<JsonNode> maskEdges(
            ActiveCall call, JsonNode arguments, JsonNode result, Function<JsonNode, Future<Outcome>> send) {
        return WindowMask.of(call.tool(), arguments, result)
                .map(window -> send.apply(window.widerArguments())
                        .map(Outcome::requireResult)
                        .compose(wider -> inspector.scan(
                                call.checks(), Check.Stage.RESULT, wider, scanner -> window.maskedBy(wider, scanner))))
                .orElseGet(() -> Future.succeededFuture(result));
    }

    private Future<Outcome> result(ActiveCall call, JsonNode arguments, JsonNode result) {
        Payload payload = Payload.ofResult(result);
        return inspect(
                        call,
                        subject(call, Check.Stage.RESULT, payload.parts()).ofCall(arguments, () -> valueOf(result)))
                .map(checked -> new Outcome.Result(payload.replaceWith(checked)));
    }

    /** As a rule sees it: the structured result, or else the text, as JSON if it is that. */
    private static JsonNode valueOf(JsonNode result) {
        JsonNode text = result.at("/content/0/text");
        return Stream.of(
                        result.path("structuredContent"),
                        Json.readIfAny(text.asText().getBytes(UTF_8)),
                        text)
                .filter(value -> !value.isMissingNode())
                .findFirst()
                .orElse(result);
    }

    /** For what a run has stored. */
    public Future<Outcome> stored(ActiveCall call, Outcome outcome) {
        return call.checks().all().isEmpty()
                ? Future.succeededFuture(outcome)
                : inspector.scan(
                        call.checks(),
                        Check.Stage.RESULT,
                        outcome instanceof Outcome.Result(JsonNode large) ? large : Json.object(),
                        scanner -> switch (outcome) {
                            case Outcome.Run(RunView run, int offset, boolean started) ->
                                new Outcome.Run(run.withTexts(scanner::text), offset, started);
                            case Outcome.Result(JsonNode result) -> {
                                Payload payload = Payload.ofResult(result);
                                yield new Outcome.Result(payload.replaceWith(scanner.json(payload.parts())));
                            }
                            default -> outcome;
                        });
    }

    /** An upstream's error may quote anything. */
    private Future<Outcome> failure(ActiveCall call, Check.Stage stage, Outcome outcome) {
        return inspector.scan(call.checks(), stage, Json.object(), scanner -> switch (outcome) {
            case Outcome.Rejected(JsonNode error) -> new Outcome.Rejected(scanner.json(error));
            case Outcome.Failure(QbashException reason) -> {
                String masked = scanner.text(reason.getMessage());
                yield masked.equals(reason.getMessage())
                        ? outcome
                        : new Outcome.Failure(new QbashException(reason.code(), masked).causedBy(reason.upstream()));
            }
            default -> outcome;
        });
    }

    private Future<JsonNode> inspect(ActiveCall call, Subject subject) {
        return inspector.inspect(call.checks(), subject, call.toolset().packageKey());
    }

    private static Subject subject(ActiveCall call, Check.Stage stage, JsonNode value) {
        return Subject.of(
                stage, call.tool().operation().name(), call.tool().source().name(), value);
    }
}
