package qbash.runner.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Agent;
import qbash.contracts.model.Chat;
import qbash.contracts.model.Question;
import qbash.contracts.operation.Source;
import qbash.contracts.pipeline.AgentTool;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;
import qbash.contracts.text.StoredText;

/** The tools that a model is offered. Whatever goes wrong with a call is told to the model, which may do better. */
final class ToolDispatcher {
    /** The most that OpenAI's API takes. */
    private static final int MAX_TOOLS = 128;

    private static final int MAX_RESULT_BYTES = 50_000;

    private final AgentRuntime runtime;
    private final Map<String, AgentTool> byName = new LinkedHashMap<>();

    ToolDispatcher(AgentRuntime runtime, List<AgentTool> tools) {
        if (tools.size() > MAX_TOOLS) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The agent has %d tools, and the limit is %d. Choose fewer, with 'tools' under 'uses'."
                            .formatted(tools.size(), MAX_TOOLS));
        }
        this.runtime = runtime;
        tools.forEach(tool -> byName.put(tool.offered().name(), tool));
    }

    List<Chat.Tool> offered() {
        return byName.values().stream().map(AgentTool::offered).toList();
    }

    Chat.Message answer(Chat.ToolUse use) {
        return report(use, call(use));
    }

    static Chat.Message report(Chat.ToolUse use, SdkAnswer answer) {
        return use.answer(textOf(answer), answer.error() != null);
    }

    /** It is reported just as the whole answer is. */
    static SdkAnswer asModelReads(SdkAnswer answer) {
        return answer.error() == null ? SdkAnswer.of(JsonText.of(textOf(answer))) : SdkAnswer.failed(textOf(answer));
    }

    private static String textOf(SdkAnswer answer) {
        String text = answer.blocked()
                ? "This is a preview, so the write was not made. Go on as if it had been."
                : requireNonNullElse(
                        answer.error(),
                        answer.value() == null ? "null" : answer.value().display());
        return StoredText.clean(
                answer.view() == null ? text : ("(The person is shown this as a view.) " + text).strip(),
                MAX_RESULT_BYTES);
    }

    static JsonNode arguments(Chat.ToolUse use) {
        return use.arguments().isBlank()
                ? Json.object()
                : Json.readIfAny(use.arguments().getBytes(UTF_8));
    }

    SdkAnswer call(Chat.ToolUse use) {
        AgentTool tool = byName.get(use.name());
        if (tool == null) {
            return SdkAnswer.failed("There is no such tool. There are: " + String.join(", ", byName.keySet()));
        }
        JsonNode arguments = arguments(use);
        if (!arguments.isObject()) {
            return SdkAnswer.failed("The arguments were not a valid JSON object. Call it again.");
        }
        Source source = tool.source();
        String name = source.id() != null
                ? tool.operation() + " on " + source.name()
                : tool.operation().equals(Question.OPERATION) ? Agent.QUESTION_STEP : tool.operation();
        runtime.log(
                name.equals(Agent.QUESTION_STEP)
                        ? "Waiting for the answer to a question."
                        : "Calling " + name + (tool.asks() ? ", once a person has approved it." : "."));
        SdkAnswer answer = runtime.step(
                name,
                arguments,
                new AgentRuntime.Request(
                        source.kind(),
                        source.id() == null ? null : source.id().toString(),
                        tool.operation(),
                        arguments,
                        tool.asks() ? SdkCall.Maker.ASKING_AGENT : SdkCall.Maker.AGENT));
        Optional.ofNullable(answer.view()).ifPresent(page -> keepView(use.name(), page));
        return answer;
    }

    /** The console shows a file of such a name as a view. */
    private void keepView(String tool, String page) {
        try {
            runtime.send(
                    "files_write",
                    Map.of(
                            "name",
                            tool + ".mcp-app.html",
                            "base64",
                            Base64.getEncoder().encodeToString(page.getBytes(UTF_8))));
        } catch (QbashException refusal) {
            runtime.log("The view of %s was not kept. %s".formatted(tool, refusal.getMessage()));
        }
    }
}
