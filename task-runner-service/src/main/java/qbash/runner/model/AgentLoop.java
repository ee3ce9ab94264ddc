package qbash.runner.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.JsonSchema;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Agent;
import qbash.contracts.model.Chat;
import qbash.contracts.model.Prompt;
import qbash.contracts.pipeline.AgentTool;

/** Gets the answer of a prompt or an agent. Its texts have been filled in. */
final class AgentLoop {
    private static final int DEFAULT_STEPS = 20;
    private static final int DEFAULT_STEPS_WITH_PLAN = 100;
    private static final int DEFAULT_CONTEXT_TOKENS = 100_000;
    private static final int DEFAULT_TOKENS = 500_000;

    /** How often a model is told that its answer does not fit the schema. */
    private static final int CORRECTIONS = 2;

    private AgentLoop() {}

    static JsonText of(AgentRuntime runtime, String model, Prompt prompt) {
        Conversation conversation = new Conversation(
                runtime,
                new Conversation.ModelOptions(
                        model,
                        prompt.system(),
                        prompt.temperature(),
                        prompt.maxOutputTokens(),
                        prompt.reasoningEffort()),
                new Conversation.Budget(1 + CORRECTIONS, Long.MAX_VALUE),
                opening(prompt.template()));
        return conclude(conversation, new ToolDispatcher(runtime, List.of()), prompt.answerSchema());
    }

    static JsonText of(AgentRuntime runtime, String model, Agent agent, String message, List<AgentTool> tools) {
        return conclude(
                begin(runtime, model, agent, message), new ToolDispatcher(runtime, tools), agent.answerSchema());
    }

    static Conversation begin(AgentRuntime runtime, String model, Agent agent, String message) {
        return new Conversation(
                runtime,
                new Conversation.ModelOptions(
                        model,
                        agent.instructions(),
                        agent.temperature(),
                        agent.maxOutputTokens(),
                        agent.reasoningEffort()),
                new Conversation.Budget(
                        requireNonNullElse(
                                agent.maxSteps(), agent.plan() == null ? DEFAULT_STEPS : DEFAULT_STEPS_WITH_PLAN),
                        requireNonNullElse(agent.maxTokens(), DEFAULT_TOKENS),
                        requireNonNullElse(agent.contextTokens(), DEFAULT_CONTEXT_TOKENS)),
                opening(message.isBlank() ? "Begin." : message));
    }

    private static Conversation.Progress opening(String message) {
        return Conversation.Progress.of(List.of(Chat.Message.of(Chat.Role.USER, message)));
    }

    /** Lets the model use the tools until it gives an answer that fits the schema. */
    static JsonText conclude(Conversation conversation, ToolDispatcher tools, @Nullable JsonNode schema) {
        Optional.ofNullable(schema).flatMap(JsonSchema::faultOf).ifPresent(fault -> {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS, "The answer's schema is not valid: %s.".formatted(fault));
        });
        for (int corrections = 0; ; corrections++) {
            Chat.Reply reply = finalReply(conversation, tools, schema);
            if (schema == null) {
                // An agent that has used its tools may have nothing to add.
                if (reply.content().isBlank() && conversation.progress().steps() == 1) {
                    throw new QbashException(ErrorCode.TASK_FAILED, "The model's answer is empty.");
                }
                return JsonText.of(reply.content());
            }
            JsonNode value = reply.parsed();
            String fault =
                    value.isMissingNode() ? "it is not JSON" : Violation.join(new JsonSchema(schema).check(value));
            if (fault.isEmpty()) {
                return JsonText.of(value);
            }
            if (corrections == CORRECTIONS) {
                throw new QbashException(
                        ErrorCode.TASK_FAILED, "The model's answer does not fit its schema: %s.".formatted(fault));
            }
            conversation.say("That does not fit the schema: %s. Answer again, with only the JSON.".formatted(fault));
        }
    }

    private static Chat.Reply finalReply(Conversation conversation, ToolDispatcher tools, @Nullable JsonNode schema) {
        while (true) {
            Chat.Reply reply = conversation.next(tools.offered(), schema);
            if (reply.cutOff()) {
                throw new QbashException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The model's answer was cut off at its length limit, which its reasoning counts against. "
                                + "Raise max_output_tokens, lower reasoning_effort, or ask for less.");
            }
            if (reply.toolCalls().isEmpty()) {
                return reply;
            }
            // Nothing is written that the model will never hear of.
            conversation.requireBudget();
            reply.toolCalls().forEach(use -> conversation.add(tools.answer(use)));
        }
    }
}
