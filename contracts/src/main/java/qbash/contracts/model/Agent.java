package qbash.contracts.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import qbash.contracts.file.FileReference;
import qbash.contracts.json.Json;
import qbash.contracts.text.Ids;

/**
 * A model that uses tools until it has an answer.
 *
 * @param variables the values of {@code $agent.NAME} in its accounts' connections
 * @param maxSteps how often the model may be called
 * @param maxTokens read and written, over all those calls
 * @param contextTokens how long its conversation may get before it is shortened
 * @param plan a list of {@link PlanStep}s, or a text if it drafts its own
 * @param memory whether it keeps notes
 */
public record Agent(
        String instructions,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> variables,
        @Nullable JsonNode answerSchema,
        @Nullable Integer maxSteps,
        @Nullable Integer maxTokens,
        @Nullable Double temperature,
        @Nullable Integer maxOutputTokens,
        @Nullable ReasoningEffort reasoningEffort,
        @Nullable Integer contextTokens,
        @Nullable JsonNode plan,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean memory) {
    public Agent {
        answerSchema = answerSchema == null || answerSchema.isNull() ? null : answerSchema;
        plan = plan == null || plan.isNull() ? null : plan;
    }

    /** The input of an agent that declares none. */
    public static final String MESSAGE = "message";

    /** What every agent takes besides its inputs, unless one of those has the name. */
    public static final String CONVERSATION_ID = "conversation_id";

    public static final String ATTACHMENTS = "attachments";

    /** The names of the steps from which its conversation is read. */
    public static final String MODEL_STEP = "model";

    public static final String QUESTION_STEP = "question";

    /** Its inputs as it is told them: the message alone, or else all of them as JSON. */
    public static String messageIn(JsonNode inputs) {
        ObjectNode rest = Json.object().setAll((ObjectNode) inputs);
        if (!attachmentsIn(inputs).isEmpty()) {
            rest.remove(ATTACHMENTS);
        }
        return rest.isEmpty() || (rest.size() == 1 && rest.path(MESSAGE).isTextual())
                ? rest.path(MESSAGE).asText()
                : Json.text(rest);
    }

    public static List<FileReference> attachmentsIn(JsonNode inputs) {
        JsonNode given = inputs.path(ATTACHMENTS);
        return given.isArray()
                        && given.valueStream()
                                .allMatch(file ->
                                        Ids.parse(file.path("file_id").asText()).isPresent()
                                                && file.path("size").isIntegralNumber()
                                                && file.path("name").isTextual()
                                                && file.path("media_type").isTextual())
                ? List.of(Json.convert(given, FileReference[].class))
                : List.of();
    }

    /** None if it has no plan, or drafts its own. */
    public List<PlanStep> writtenSteps() {
        return plan == null || !plan.isArray() ? List.of() : List.of(Json.convert(plan, PlanStep[].class));
    }

    public Agent instructed(String text) {
        return new Agent(
                text,
                variables,
                answerSchema,
                maxSteps,
                maxTokens,
                temperature,
                maxOutputTokens,
                reasoningEffort,
                contextTokens,
                plan,
                memory);
    }
}
