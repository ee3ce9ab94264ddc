package qbash.runner.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.model.Agent;
import qbash.contracts.model.Chat;
import qbash.contracts.model.ReasoningEffort;
import qbash.contracts.operation.Source;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;

/** The messages so far, and what they have cost. It calls the model only while there is budget left. */
final class Conversation {
    private static final int MAX_CALLS_IN_A_REPLY = 64;
    private static final String SHRUNK =
            "The model read fewer tokens than at the step before, so its provider may have cut the conversation. Check the length of its context.";

    /** @param steps how often the model has been called */
    record Progress(List<Chat.Message> messages, int steps, long tokens) {
        static Progress of(List<Chat.Message> messages) {
            return new Progress(messages, 0, 0);
        }
    }

    /** @param contextTokens how long it may get before it is shortened */
    record Budget(int steps, long tokens, int contextTokens) {
        Budget(int steps, long tokens) {
            this(steps, tokens, Integer.MAX_VALUE);
        }
    }

    record ModelOptions(
            String model,
            @Nullable String system,
            @Nullable Double temperature,
            @Nullable Integer maxOutputTokens,
            @Nullable ReasoningEffort reasoningEffort) {}

    private final AgentRuntime runtime;
    private final ModelOptions options;
    private final Budget budget;
    private List<Chat.Message> messages;
    private final Set<String> warned = new HashSet<>();
    private int steps;
    private long tokens;

    /** How many tokens the model read at the last step. */
    private long lastRead;

    /** Whether its replies are shown while they are written. */
    private boolean streamed;

    /** How many of the messages earlier steps have shown. */
    private int shown;

    Conversation(AgentRuntime runtime, ModelOptions options, Budget budget, Progress start) {
        this.runtime = runtime;
        this.options = options;
        this.budget = budget;
        this.messages = new ArrayList<>(start.messages());
        this.steps = start.steps();
        this.tokens = start.tokens();
    }

    Chat.Reply next(List<Chat.Tool> tools, @Nullable JsonNode answerSchema) {
        requireBudget();
        shorten();
        Chat.Request request = new Chat.Request(
                options.system(),
                messages,
                tools,
                answerSchema,
                options.temperature(),
                options.maxOutputTokens(),
                options.reasoningEffort());
        Chat.Reply reply = ask(
                Agent.MODEL_STEP,
                messages.subList(shown, messages.size()),
                request,
                streamed && answerSchema == null ? SdkCall.Maker.STREAMING_AGENT : SdkCall.Maker.AGENT);
        reply.warnings().stream().filter(warned::add).forEach(runtime::log);
        warnIfShrunk(reply);
        if (reply.toolCalls().size() > MAX_CALLS_IN_A_REPLY) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The model called more than %d tools at once.".formatted(MAX_CALLS_IN_A_REPLY));
        }
        // Providers refuse an empty message.
        messages.add(
                reply.content().isBlank() && reply.toolCalls().isEmpty()
                        ? Chat.Message.of(Chat.Role.ASSISTANT, "(No reply.)")
                        : reply.asMessage());
        shown = messages.size();
        steps++;
        return reply;
    }

    private Chat.Reply ask(String step, List<Chat.Message> news, Chat.Request request, SdkCall.Maker maker) {
        SdkAnswer answer = runtime.step(
                step,
                Map.of("messages", news),
                new AgentRuntime.Request(Source.Kind.ACCOUNT, options.model(), Chat.OPERATION, request, maker));
        if (answer.value() == null) {
            throw new QbashException(
                    ErrorCode.MODEL_UNAVAILABLE, requireNonNullElse(answer.error(), "The model was not called."));
        }
        Chat.Reply reply = answer.value().read(Chat.Reply.class);
        tokens += reply.usage().inputTokens() + reply.usage().outputTokens();
        return reply;
    }

    private void shorten() {
        int unshown = messages.size() - shown;
        messages = new ArrayList<>(Shortener.shorten(messages, budget.contextTokens(), beginning -> {
            runtime.log("The conversation has grown long, so its beginning is summarized.");
            lastRead = 0;
            Chat.Request request = new Chat.Request(
                    Shortener.INSTRUCTIONS,
                    List.of(Chat.Message.of(Chat.Role.USER, beginning)),
                    List.of(),
                    null,
                    null,
                    options.maxOutputTokens(),
                    null);
            return ask(Shortener.STEP, List.of(), request, SdkCall.Maker.AGENT).content();
        }));
        shown = Math.max(0, messages.size() - unshown);
    }

    /** Makes it a turn of a stored conversation, which these messages begin. */
    void goOnFrom(List<Chat.Message> earlier) {
        messages.addAll(0, earlier);
        shown = earlier.size();
        streamed = true;
    }

    /** Ollama drops a conversation's oldest messages to make room. After a person's message, though, providers drop only reasoning. */
    private void warnIfShrunk(Chat.Reply reply) {
        long read = reply.usage().inputTokens();
        if (read < lastRead && messages.getLast().role() == Chat.Role.TOOL && warned.add(SHRUNK)) {
            runtime.log(SHRUNK);
        }
        lastRead = read;
    }

    void requireBudget() {
        if (steps >= budget.steps() || tokens >= budget.tokens()) {
            String limit = steps >= budget.steps() ? budget.steps() + " steps" : budget.tokens() + " tokens";
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The model had not finished when it reached its limit of %s.".formatted(limit));
        }
    }

    void add(Chat.Message message) {
        messages.add(message);
    }

    /** Some models' templates refuse two messages of a person in a row. */
    void say(String text) {
        boolean follows = messages.size() > shown && messages.getLast().role() == Chat.Role.USER;
        add(Chat.Message.of(Chat.Role.USER, follows ? messages.removeLast().content() + "\n\n" + text : text));
    }

    Progress progress() {
        return new Progress(messages, steps, tokens);
    }
}
