package qbash.contracts.guardrail;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelErrorCode;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;

/** A condition in the Common Expression Language. Only the services that depend on its library can use this. */
public final class RuleExpression {
    private static final int MAX_ITERATIONS = 100_000;

    private static final Cel CEL = CelFactory.standardCelBuilder()
            .setOptions(CelOptions.current()
                    .enableHeterogeneousNumericComparisons(true)
                    .comprehensionMaxIterations(MAX_ITERATIONS)
                    .build())
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addVar("tool", SimpleType.STRING)
            .addVar("source", SimpleType.STRING)
            .addVar("arguments", SimpleType.DYN)
            .addVar("result", SimpleType.DYN)
            .setResultType(SimpleType.BOOL)
            .build();

    private final CelRuntime.Program program;

    public RuleExpression(String expression) {
        try {
            program = CEL.createProgram(CEL.compile(expression).getAst());
        } catch (CelValidationException invalid) {
            CelIssue first = invalid.getErrors().getFirst();
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "It is no condition in CEL. At column %d: %s"
                            .formatted(first.getSourceLocation().getColumn() + 1, first.getMessage()));
        } catch (CelEvaluationException unplanned) {
            throw new IllegalStateException(unplanned);
        }
    }

    /** A rule about a key that the value lacks does not hold, since one guardrail meets the calls of many tools. */
    public boolean holds(String tool, String source, JsonNode arguments, JsonNode result) {
        try {
            if (program.eval(Map.of(
                            "tool", tool, "source", source, "arguments", plain(arguments), "result", plain(result)))
                    instanceof Boolean holds) {
                return holds;
            }
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, "It gave neither true nor false.");
        } catch (CelEvaluationException failure) {
            if (failure.getErrorCode() == CelErrorCode.ATTRIBUTE_NOT_FOUND) {
                return false;
            }
            // The library's own message may quote a value.
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "It ended with the error %s."
                            .formatted(failure.getErrorCode().name().toLowerCase(Locale.ROOT)));
        }
    }

    private static Object plain(JsonNode value) {
        return switch (value.getNodeType()) {
            case OBJECT ->
                value.propertyStream().collect(Collectors.toMap(Map.Entry::getKey, field -> plain(field.getValue())));
            case ARRAY -> value.valueStream().map(RuleExpression::plain).toList();
            case NUMBER ->
                value.isIntegralNumber() && value.canConvertToLong()
                        ? (Object) value.longValue()
                        : (Object) value.doubleValue();
            case BOOLEAN -> value.booleanValue();
            case STRING -> value.textValue();
            default -> NullValue.NULL_VALUE;
        };
    }
}
