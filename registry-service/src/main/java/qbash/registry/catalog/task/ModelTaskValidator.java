package qbash.registry.catalog.task;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.Connection;
import qbash.contracts.json.JsonSchema;
import qbash.contracts.model.Agent;
import qbash.contracts.model.AgentMessages;
import qbash.contracts.model.Prompt;
import qbash.contracts.model.Template;
import qbash.registry.catalog.resource.OperationProvider;
import qbash.registry.shared.api.ValidationContext;

/** Finds what is wrong with a prompt or an agent. */
final class ModelTaskValidator {
    /** An agent that declares no input takes this one. */
    private static final TaskInput MESSAGE = new TaskInput(
            Agent.MESSAGE, TaskInput.Type.TEXT, "What the agent is to do.", false, null, List.of(), false);

    private ModelTaskValidator() {}

    static List<TaskInput> inputsOf(TaskSpec spec) {
        return spec.agent() != null && spec.inputs().isEmpty() ? List.of(MESSAGE) : spec.inputs();
    }

    static void check(TaskSpec spec, ValidationContext validation) {
        if (spec.model() == null) {
            validation.reject("'model' is required: the name of an openai or anthropic account");
        }
        if (spec.tests() != null) {
            validation.at("tests").reject("are for a script; try a prompt or an agent with a preview");
        }
        TaskOptions options = spec.options();
        if (options.entrypoint() != null
                || options.memoryMb() != null
                || !options.modules().isEmpty()
                || !spec.env().isEmpty()) {
            validation.reject("'entrypoint', 'modules', 'env' and 'memory_mb' are for a script");
        }
        if (!spec.uses().hosts().isEmpty()) {
            validation
                    .at("uses")
                    .at("hosts")
                    .reject("are for a script; an agent reaches an API through an account of the type http");
        }
        List<String> inputs = inputsOf(spec).stream().map(TaskInput::name).toList();
        if (spec.prompt() != null) {
            check(spec.prompt(), inputs, validation.at("prompt"));
            if (!spec.uses().equals(TaskSpec.Uses.NOTHING)) {
                validation.at("uses").reject("a prompt uses only its model; for tools, make it an agent");
            }
        }
        if (spec.agent() != null) {
            check(spec.agent(), inputs, validation.at("agent"));
        }
    }

    private static void check(Prompt prompt, List<String> inputs, ValidationContext validation) {
        checkTemplate(prompt.template(), inputs, validation.at("template"));
        checkTemplate(requireNonNullElse(prompt.system(), ""), inputs, validation.at("system"));
        checkSchema(prompt.answerSchema(), validation);
    }

    private static void check(Agent agent, List<String> inputs, ValidationContext validation) {
        checkTemplate(agent.instructions(), inputs, validation.at("instructions"));
        checkSchema(agent.answerSchema(), validation);
        agent.variables().forEach((name, value) -> {
            if (value.matches("\\.{0,2}") || Connection.REFERENCE.matcher(value).find()) {
                validation
                        .at("variables")
                        .at(name)
                        .reject("must be plain text: not empty, not one or two dots, and with no reference in it");
            }
        });
    }

    /** An account that has not been read yet may offer more, so this is no error. */
    static void warnOfUnknownTools(Agent agent, List<OperationProvider> sources, ValidationContext validation) {
        Predicate<String> known = name -> AgentMessages.isOwnTool(name)
                || sources.stream()
                        .anyMatch(source -> source.name().equals(name)
                                || source.operations().stream()
                                        .anyMatch(operation -> name.equals(operation.name())
                                                || name.endsWith("_" + operation.name())));
        validation.each(
                "plan",
                agent.writtenSteps(),
                (step, at) -> step.tools().stream()
                        .filter(known.negate())
                        .forEach(name -> at.at("tools")
                                .warn("'%s' is neither an item of uses nor one of their tools, so a run will fail"
                                        .formatted(name))));
    }

    private static void checkTemplate(String text, List<String> inputs, ValidationContext validation) {
        new Template(text)
                .names().stream()
                        .filter(name -> !inputs.contains(name))
                        .forEach(name -> validation.reject(
                                "{{%s}} is not one of the inputs; to keep it as text, put a backslash before it"
                                        .formatted(name)));
        Connection.REFERENCE
                .matcher(text)
                .results()
                .forEach(reference -> validation.reject(
                        "%s has a value only in an account's connection".formatted(reference.group())));
    }

    private static void checkSchema(@Nullable JsonNode schema, ValidationContext validation) {
        Optional.ofNullable(schema)
                .flatMap(JsonSchema::faultOf)
                .ifPresent(fault -> validation.at("answer_schema").reject("is not a valid JSON Schema: " + fault));
    }
}
