package qbash.gateway.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.error.Violation;
import qbash.common.json.Json;
import qbash.common.json.JsonSchema;
import qbash.common.operation.Source;
import qbash.common.operation.Tool;

/** Checks a call's arguments against its operation's schema, compiled at the first call: most tools never get one. */
final class ArgumentCheck {
    private static final Logger LOG = Logger.getLogger(ArgumentCheck.class);
    private static final Set<String> NOT_TEXT = Set.of("number", "integer", "boolean", "array", "object");

    private final Tool tool;
    private volatile @Nullable JsonSchema schema;

    ArgumentCheck(Tool tool) {
        this.tool = tool;
    }

    /** Returns the arguments as the operation should get them. */
    JsonNode accept(JsonNode given) {
        JsonNode arguments = given instanceof ObjectNode object ? tidy(object) : given;
        List<Violation> violations = check(arguments);
        if (!violations.isEmpty()) {
            String message = "The arguments for %s are not valid: %s. Correct them and call again."
                    .formatted(tool.name(), Violation.join(violations));
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, message, violations);
        }
        return arguments;
    }

    private List<Violation> check(JsonNode arguments) {
        try {
            if (schema == null) {
                schema = new JsonSchema(tool.operation().inputSchema());
            }
            return schema.check(arguments);
        } catch (RuntimeException | StackOverflowError broken) {
            // Only an upstream can give us a broken schema, and it checks its own arguments.
            if (tool.source().kind() != Source.Kind.ACCOUNT) {
                throw broken;
            }
            LOG.debugf(broken, "The schema of %s cannot be used", tool.name());
            return List.of();
        }
    }

    /**
     * Command lines, and some models, send every value as a string, and null for one that they leave out. Where the
     * schema forbids those, the string is read as JSON and the null is dropped.
     */
    private ObjectNode tidy(ObjectNode given) {
        JsonNode properties = tool.operation().inputSchema().path("properties");
        ObjectNode arguments = Json.object();
        given.forEachEntry((name, value) -> {
            String type = properties.path(name).path("type").asText();
            boolean notText = NOT_TEXT.contains(type);
            if (!value.isNull() || !(notText || type.equals("string"))) {
                arguments.set(name, notText && value.isTextual() ? parseOrKeep(value) : value);
            }
        });
        return arguments;
    }

    private static JsonNode parseOrKeep(JsonNode text) {
        try {
            return Json.readRequest(text.textValue().getBytes(UTF_8));
        } catch (QbashException notJson) {
            return text;
        }
    }
}
