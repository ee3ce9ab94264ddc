package qbash.gateway.guardrail;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import qbash.contracts.guardrail.Check;
import qbash.contracts.json.Json;

/**
 * What is checked at one stage of a call.
 *
 * @param value all that is looked through, and masked
 * @param arguments as a rule sees them, and so is {@code result}
 * @param news the part that a judge has not been shown at an earlier call
 */
record Subject(
        Check.Stage stage,
        String tool,
        String source,
        JsonNode value,
        JsonNode arguments,
        Supplier<JsonNode> result,
        UnaryOperator<JsonNode> news) {
    static Subject of(Check.Stage stage, String tool, String source, JsonNode value) {
        boolean outgoing = stage == Check.Stage.ARGUMENTS || stage == Check.Stage.MODEL_INPUT;
        return new Subject(
                stage,
                tool,
                source,
                value,
                outgoing ? value : Json.object(),
                () -> outgoing ? Json.object() : value,
                UnaryOperator.identity());
    }

    Subject ofCall(JsonNode given, Supplier<JsonNode> answered) {
        return new Subject(stage, tool, source, value, given, answered, news);
    }

    Subject judging(UnaryOperator<JsonNode> part) {
        return new Subject(stage, tool, source, value, arguments, result, part);
    }
}
