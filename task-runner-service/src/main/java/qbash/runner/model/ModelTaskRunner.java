package qbash.runner.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Agent;
import qbash.contracts.model.ModelPlan;
import qbash.contracts.model.Prompt;
import qbash.contracts.model.Template;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.text.Window;

/** Carries out an attempt that has no script: a prompt, an agent, or a turn of the builder. */
public final class ModelTaskRunner {
    /** Of all that goes into one template, which may name an input any number of times. */
    private static final int MAX_CHARACTERS = 2_000_000;

    private final AgentRuntime runtime;
    private final ModelPlan plan;
    private final JsonNode inputs;

    public ModelTaskRunner(AgentRuntime runtime, ModelPlan plan, JsonText inputs) {
        this.runtime = runtime;
        this.plan = plan;
        this.inputs = inputs.read(JsonNode.class);
    }

    public AttemptResult execute() {
        if (plan.modelId() == null) {
            return AttemptResult.error(
                    ErrorCode.MODEL_UNAVAILABLE, "This task's model has been deleted. Give it another.");
        }
        String model = plan.modelId().toString();
        if (plan.build()) {
            return new BuilderTurn(runtime, model).takeTurn();
        }
        return AttemptResult.success(
                plan.prompt() != null ? answer(model, plan.prompt()) : answer(model, requireNonNull(plan.agent())));
    }

    private JsonText answer(String model, Prompt stored) {
        String system = stored.system() == null ? null : fill(stored.system());
        return AgentLoop.of(
                runtime,
                model,
                new Prompt(
                        fill(stored.template()),
                        system,
                        stored.answerSchema(),
                        stored.temperature(),
                        stored.maxOutputTokens(),
                        stored.reasoningEffort()));
    }

    private JsonText answer(String model, Agent stored) {
        ObjectNode rest = inputs.<ObjectNode>deepCopy().remove(new Template(stored.instructions()).names());
        return StoredAgent.answer(runtime, model, stored.instructed(fill(stored.instructions())), rest);
    }

    private String fill(String template) {
        Map<String, String> texts = new HashMap<>();
        AtomicInteger length = new AtomicInteger();
        return new Template(template).fill(name -> {
            String text = texts.computeIfAbsent(name, this::textOf);
            requireWithinLimit(length.addAndGet(text.length()));
            return text;
        });
    }

    private static void requireWithinLimit(int characters) {
        if (characters > MAX_CHARACTERS) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The inputs in a template are over the limit of %d characters.".formatted(MAX_CHARACTERS));
        }
    }

    private String textOf(String input) {
        JsonNode value = inputs.path(input);
        if (plan.fileInputs().contains(input) && value.isObject()) {
            return read(input, value.path("file_id").asText());
        }
        return value.isContainerNode() ? Json.text(value) : value.asText("");
    }

    /** Each window's last line says where the next begins. */
    private String read(String input, String fileId) {
        StringBuilder text = new StringBuilder();
        for (Integer offset = 0; offset != null; ) {
            String part = runtime.fetch(
                    AgentRuntime.Request.general(
                            "read_file", Map.of("file_id", fileId, "offset", offset, "max_chars", Window.DEFAULT_SIZE)),
                    String.class);
            int end = part.lastIndexOf('\n');
            if (end < 0) {
                throw new QbashException(
                        ErrorCode.UNREADABLE_FILE, "The input '%s' must be a file with text.".formatted(input));
            }
            Window window = new JsonText(part.substring(end + 1)).read(Window.class);
            requireWithinLimit(window.totalCharacters());
            text.append(part, 0, end);
            offset = window.nextOffset();
        }
        return text.toString();
    }
}
