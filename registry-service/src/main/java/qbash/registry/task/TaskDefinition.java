package qbash.registry.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.UUID;
import qbash.common.json.Json;
import qbash.registry.resource.Loan;

/** All that a revision fixes about a task, besides its script. */
public record TaskDefinition(List<TaskInput> inputs, List<Binding> bindings, int timeoutSeconds, boolean readOnly) {

    /** A folder or an account that the script may touch, with the access of the person who bound it. */
    public record Binding(UUID resourceId, UUID boundBy) {}

    public List<Loan> loans() {
        return bindings.stream()
                .map(binding -> new Loan(binding.resourceId(), binding.boundBy()))
                .toList();
    }

    TaskDefinition boundTo(List<Loan> loans) {
        List<Binding> rebound = loans.stream()
                .map(loan -> new Binding(loan.resourceId(), loan.lenderId()))
                .toList();
        return new TaskDefinition(inputs, rebound, timeoutSeconds, readOnly);
    }

    JsonNode inputSchema() {
        ObjectNode schema = Json.object().put("type", "object");
        ObjectNode properties = schema.putObject("properties");
        for (TaskInput input : inputs) {
            properties.set(input.name(), input.schema());
            if (input.required() && input.defaultValue() == null) {
                schema.withArrayProperty("required").add(input.name());
            }
        }
        return schema.put("additionalProperties", false);
    }

    public JsonNode withDefaults(JsonNode given) {
        ObjectNode filled = Json.object();
        for (TaskInput input : inputs) {
            JsonNode value = given.has(input.name()) ? given.get(input.name()) : input.defaultValue();
            if (value != null) {
                filled.set(input.name(), value);
            }
        }
        return filled;
    }
}
