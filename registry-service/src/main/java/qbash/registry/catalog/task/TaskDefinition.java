package qbash.registry.catalog.task;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import qbash.contracts.json.Json;
import qbash.contracts.model.Agent;
import qbash.contracts.model.ModelPlan;
import qbash.contracts.model.Prompt;
import qbash.contracts.operation.HostSecret;
import qbash.contracts.run.DataLogging;
import qbash.contracts.run.Program;

/**
 * All that a revision fixes about a task, besides its script and its tests.
 *
 * @param packages the versions that its dependencies came to when it was saved
 * @param docstring its entry point's, which describes it unless its author does
 * @param modelId one of its bindings
 * @param prompt what it has in place of a script, or else {@code agent} may
 */
public record TaskDefinition(
        List<TaskInput> inputs,
        List<Binding> bindings,
        List<DeclaredHost> hosts,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, EnvVariable> env,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> packages,
        @Nullable String docstring,
        boolean readOnly,
        @JsonUnwrapped TaskOptions options,
        @Nullable UUID modelId,
        @Nullable Prompt prompt,
        @Nullable Agent agent) {
    /** One of the files that come with a message to an agent. */
    public static final TaskInput ATTACHMENT =
            new TaskInput(Agent.ATTACHMENTS, TaskInput.Type.FILE, null, false, null, List.of(), false);

    private static final int MAX_ATTACHMENTS = 10;

    public enum Kind {
        SCRIPT,
        PROMPT,
        AGENT
    }

    public TaskDefinition {
        env = requireNonNullElse(env, Map.of());
        packages = requireNonNullElse(packages, List.of());
    }

    public List<HostSecret> hostSecrets() {
        return env.values().stream().flatMap(EnvVariable::hostSecrets).toList();
    }

    public List<UUID> revealedSecretIds() {
        return env.values().stream()
                .flatMap(EnvVariable::revealedIds)
                .distinct()
                .toList();
    }

    /** An account may be bound, or passed as an input, and an HTTP account's URL can be reached. */
    Program.Setup setup() {
        Map<String, String> variables = new LinkedHashMap<>();
        env.forEach((name, variable) -> variables.put(name, variable.withPlaceholders()));
        return new Program.Setup(
                options.entrypoint(),
                options.modules(),
                variables,
                env.entrySet().stream()
                        .filter(entry -> entry.getValue().spec().reveal())
                        .map(Map.Entry::getKey)
                        .toList(),
                options.memoryMb(),
                !hosts.isEmpty()
                        || !bindings.isEmpty()
                        || inputs.stream().anyMatch(input -> input.type() == TaskInput.Type.CREDENTIAL));
    }

    /** Whether it can reach nothing that the other cannot. */
    boolean reachesNoMoreThan(TaskDefinition other) {
        return other.bindings.containsAll(bindings)
                && other.hosts.containsAll(hosts)
                && other.hostSecrets().containsAll(hostSecrets())
                && other.revealedSecretIds().containsAll(revealedSecretIds())
                && (readOnly || !other.readOnly)
                && options.dataLogging().orStricter(other.options.dataLogging()) == options.dataLogging();
    }

    TaskDefinition boundTo(List<Binding> rebound) {
        return new TaskDefinition(
                inputs,
                rebound,
                hosts,
                env,
                packages,
                docstring,
                readOnly,
                options,
                rebound.stream().anyMatch(binding -> binding.resourceId().equals(modelId)) ? modelId : null,
                prompt,
                agent);
    }

    /** Every component, by the key of a task's definition that sets it. One with no value is left out. */
    Map<String, Object> byKey() {
        ObjectNode stored = Json.object(this);
        Map<String, Object> values = new HashMap<>();
        values.put("uses", List.of(stored.remove("bindings"), stored.remove("hosts")));
        Optional.ofNullable(stored.remove("model_id")).ifPresent(model -> values.put("model", model));
        stored.remove("docstring");
        stored.forEachEntry(values::put);
        return values;
    }

    public Kind kind() {
        return prompt != null ? Kind.PROMPT : agent != null ? Kind.AGENT : Kind.SCRIPT;
    }

    /** A script with a model may have an agent inside it. */
    public boolean mayAsk() {
        return modelId != null && prompt == null;
    }

    public ModelPlan plan() {
        return new ModelPlan(
                modelId,
                prompt,
                agent,
                inputs.stream()
                        .filter(input -> input.type() == TaskInput.Type.FILE)
                        .map(TaskInput::name)
                        .toList(),
                false);
    }

    /** The schema of those inputs that a caller is to give. */
    ObjectNode inputSchema(Predicate<TaskInput> asked) {
        ObjectNode schema = Json.object().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        for (TaskInput input : inputs.stream().filter(asked).toList()) {
            properties.set(input.name(), input.schema());
            if (input.isNeeded()) {
                schema.withArrayProperty("required").add(input.name());
            }
        }
        return schema.put("additionalProperties", false);
    }

    /** All its inputs, and what every agent takes besides. */
    JsonNode callSchema() {
        ObjectNode schema = inputSchema(_ -> true);
        ObjectNode properties = schema.withObjectProperty("properties");
        if (takesAsAgent(Agent.CONVERSATION_ID) && options.dataLogging() == DataLogging.FULL) {
            properties
                    .putObject(Agent.CONVERSATION_ID)
                    .put("type", "string")
                    .put("description", "From an earlier result, to go on with that conversation.");
        }
        if (takesAsAgent(Agent.ATTACHMENTS)) {
            properties
                    .putObject(Agent.ATTACHMENTS)
                    .put("type", "array")
                    .put("maxItems", MAX_ATTACHMENTS)
                    .set("items", ATTACHMENT.schema());
        }
        return schema;
    }

    /** Whether it is an agent, and none of its own inputs has this name. */
    public boolean takesAsAgent(String argument) {
        return agent != null && input(argument).isEmpty();
    }

    Optional<TaskInput> input(String name) {
        return inputs.stream().filter(input -> input.name().equals(name)).findFirst();
    }
}
