package qbash.runner.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.model.Question;
import qbash.contracts.pipeline.AgentTool;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.BuildMessages;
import qbash.contracts.run.BuildMessages.Conclusion;
import qbash.contracts.run.BuildMessages.Ended;
import qbash.contracts.run.BuildMessages.Review;
import qbash.contracts.run.BuildMessages.Turn;
import qbash.contracts.run.Program;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.text.Bytes;

/** One turn of the builder. The model writes; whether its work is ready is for the registry's checks and the tests to say. */
final class BuilderTurn {
    /** How often in a row the model may call something finished that is not. */
    private static final int MAX_FALSE_FINISHES = 2;

    private static final String TASK_GUIDE = Bytes.resource(BuilderTurn.class, "task-script.md");

    /** With no problem, the draft is ready. */
    record CheckResult(
            @Nullable String problem,
            List<String> warnings,
            @Nullable JsonText tests) {}

    private final AgentRuntime runtime;
    private final String model;
    private final Turn turn;

    /** An app has several tasks, and a write changes one. */
    private final Map<Program, AttemptResult> passedTests = new HashMap<>();

    /** On the draft as it is now, if it has been checked in this attempt. */
    private @Nullable CheckResult checkResult;

    BuilderTurn(AgentRuntime runtime, String model) {
        this.runtime = runtime;
        this.model = model;
        this.turn = runtime.fetch(AgentRuntime.Request.general(BuildMessages.BEGIN, Map.of()), Turn.class);
    }

    AttemptResult takeTurn() {
        Ended ended = turn.ended();
        if (ended == null) {
            Conversation conversation = new Conversation(
                    runtime,
                    new Conversation.ModelOptions(model, instructions(), null, null, null),
                    new Conversation.Budget(turn.maxSteps(), turn.maxTokens()),
                    turn.progress() == null
                            ? Conversation.Progress.of(turn.messages())
                            : turn.progress().read(Conversation.Progress.class));
            ended = runtime.fetch(AgentRuntime.Request.general(BuildMessages.END, attempt(conversation)), Ended.class);
        }
        return ended.failure() == null
                ? AttemptResult.success(null)
                : AttemptResult.error(ErrorCode.TASK_FAILED, ended.failure());
    }

    private String instructions() {
        String steps = Bytes.resource(BuilderTurn.class, "build-%s.md".formatted(turn.subject()));
        return switch (turn.subject()) {
            case TASK -> String.join("\n", steps, TASK_GUIDE);
            case PLAN -> steps;
            case APP -> String.join("\n", steps, BuildMessages.PAGE_GUIDE, TASK_GUIDE);
        };
    }

    private List<AgentTool> tools() {
        return runtime.tools().stream()
                .filter(tool -> !BuildMessages.WRITERS.contains(tool.operation()) || isWriter(tool.operation()))
                .toList();
    }

    private boolean isWriter(String tool) {
        return turn.subject().writers().contains(tool);
    }

    private Conclusion attempt(Conversation conversation) {
        try {
            return work(conversation, new ToolDispatcher(runtime, tools()));
        } catch (QbashException failure) {
            String problem = checkResult == null || checkResult.problem() == null ? "" : " " + checkResult.problem();
            return conclude(Conclusion.Kind.FAILED, failure.getMessage() + problem, null);
        }
    }

    private Conclusion work(Conversation conversation, ToolDispatcher tools) {
        int falseFinishes = 0;
        while (true) {
            Chat.Reply reply = conversation.next(tools.offered(), null);
            if (reply.cutOff()) {
                reply.toolCalls().forEach(use -> conversation.add(use.answer("This call was not made.", true)));
                conversation.say(
                        "Your reply was cut off at its length limit. Write less at once: the script and the tests in separate calls.");
                continue;
            }
            for (Chat.ToolUse use : reply.toolCalls()) {
                Question question =
                        Question.Draft.from(ToolDispatcher.arguments(use)).asked();
                if (use.name().equals(Question.OPERATION)
                        && !question.question().isBlank()) {
                    return conclude(Conclusion.Kind.QUESTION, question.question(), question);
                }
                conversation.add(isWriter(use.name()) ? write(use, tools) : tools.answer(use));
                falseFinishes = 0;
            }
            if (reply.toolCalls().isEmpty()) {
                String problem = currentCheckResult().problem();
                if (problem == null) {
                    return conclude(Conclusion.Kind.READY, reply.content(), null);
                }
                if (falseFinishes++ == MAX_FALSE_FINISHES) {
                    return conclude(
                            Conclusion.Kind.FAILED,
                            "The model stopped before the %s was ready. %s".formatted(turn.subject(), problem),
                            null);
                }
                conversation.say("The %s is not ready. %s Call %s to put that right."
                        .formatted(
                                turn.subject(),
                                problem,
                                String.join(" or ", turn.subject().writers())));
            }
            runtime.send(BuildMessages.SAVE_PROGRESS, conversation.progress());
        }
    }

    private Chat.Message write(Chat.ToolUse use, ToolDispatcher tools) {
        SdkAnswer answer = tools.call(use);
        checkResult = answer.value() == null
                ? new CheckResult(answer.error(), List.of(), null)
                : check(answer.value().read(Review.class));
        ObjectNode told = Json.object(checkResult).put("ready", checkResult.problem() == null);
        return ToolDispatcher.report(use, SdkAnswer.of(JsonText.of(told)));
    }

    private CheckResult currentCheckResult() {
        if (checkResult == null) {
            checkResult =
                    check(runtime.fetch(AgentRuntime.Request.general(BuildMessages.REVIEW, Map.of()), Review.class));
        }
        return checkResult;
    }

    private CheckResult check(Review review) {
        CheckResult result = new CheckResult(review.problem(), review.warnings(), null);
        for (Program tests : review.tests()) {
            result = test(tests, review);
            if (result.problem() != null) {
                break;
            }
        }
        return result;
    }

    private CheckResult test(Program tests, Review review) {
        AttemptResult ending = passedTests.get(tests);
        if (ending == null) {
            runtime.log("Running the tests.");
            ending = runtime.test(tests);
        }
        JsonNode results =
                ending.output() == null ? Json.object() : ending.output().read(JsonNode.class);
        int passed = results.path("passed").asInt();
        String problem = null;
        if (ending.error() != null) {
            problem = ending.error().message();
        } else if (passed == 0
                || (!review.maySkip() && passed < results.path("tests").size())) {
            problem = "Not every test ran. None may be skipped, or expected to fail.";
        } else {
            passedTests.put(tests, ending);
        }
        return new CheckResult(problem, review.warnings(), ending.output());
    }

    private Conclusion conclude(Conclusion.Kind kind, String message, @Nullable Question question) {
        return new Conclusion(kind, message, question, checkResult == null ? null : checkResult.tests());
    }
}
