package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.json.Results;
import qbash.contracts.model.Agent;
import qbash.contracts.model.Chat;
import qbash.contracts.service.Caller;
import qbash.registry.shared.api.Paging;

/** What a run's model was told and said, read from the run's steps. */
@Singleton
public class TranscriptService {
    private static final String CUT = "This was too long to keep.";

    private final RunRepository runs;
    private final RunAccess access;
    private final RunStepRepository steps;

    TranscriptService(RunRepository runs, RunAccess access, RunStepRepository steps) {
        this.runs = runs;
        this.access = access;
        this.steps = steps;
    }

    /** Whoever started an agent may read what it said. What its tools gave takes the access that steps do. */
    @Transactional
    public Results<JsonNode> read(Caller caller, UUID runId, Paging paging) {
        Run run = access.open(caller, runId);
        boolean whole = access.mayInspect(caller, runId);
        if (!whole
                && (!run.hasTask()
                        || runs.revision(run).definition().agent() == null
                        || !run.starter().equals(caller))) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN,
                    "This run's conversation is for editors of its task who can use all that it could.");
        }
        RunStepRepository.Filter filter =
                new RunStepRepository.Filter(run.attempt().number(), 0, Integer.MAX_VALUE, null, Agent.MODEL_STEP, "");
        Results<RunStepRepository.View> page = steps.read(run, filter, RunStepRepository.Detail.VALUES, paging);
        List<JsonNode> messages = page.results().stream()
                .filter(step -> step.name().equals(Agent.MODEL_STEP))
                .flatMap(step -> messagesOf(step).map(message -> message.put("step", step.number())))
                .flatMap(message -> whole ? Stream.of(message) : withoutTools(message))
                .map(JsonNode.class::cast)
                .toList();
        return new Results<>(messages, page.cursor());
    }

    /** A script can name a step of its own like a model's, so nothing about the values is taken for granted. */
    private static Stream<ObjectNode> messagesOf(RunStepRepository.View step) {
        Stream<ObjectNode> told = value(step.inputs())
                .flatMap(inputs -> inputs.isTextual()
                        ? Stream.of(Json.object(Chat.Message.of(Chat.Role.TOOL, CUT)))
                        : inputs.path("messages")
                                .valueStream()
                                .filter(JsonNode::isObject)
                                .map(ObjectNode.class::cast));
        Stream<ObjectNode> said = value(step.result()).map(reply -> {
            ObjectNode message = Json.object(
                    Chat.Message.of(Chat.Role.ASSISTANT, reply.path("content").asText(CUT)));
            return reply.path("tool_calls").isEmpty() ? message : message.set("tool_calls", reply.get("tool_calls"));
        });
        return Stream.concat(told, said);
    }

    private static Stream<JsonNode> value(@Nullable JsonText kept) {
        return Stream.ofNullable(kept).map(json -> json.read(JsonNode.class));
    }

    private static Stream<ObjectNode> withoutTools(ObjectNode message) {
        return message.path("role").asText().equals("tool")
                        || message.path("content").asText().isBlank()
                ? Stream.empty()
                : Stream.of(message.without("tool_calls"));
    }
}
