package qbash.registry.execution.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.text.StoredText;

/**
 * A query's {@code where}, as SQL on the column that holds a record's fields.
 *
 * @param values for its parameters, which are numbered on from those that it was given
 */
record RecordFilter(String sql, List<Object> values) {
    private static final Map<String, String> COMPARISONS = Map.of("lt", "<", "lte", "<=", "gt", ">", "gte", ">=");

    static RecordFilter of(JsonNode where, List<Object> earlierValues) {
        List<Object> values = new ArrayList<>(earlierValues);
        StringBuilder sql = new StringBuilder();
        where.forEachEntry((field, wanted) -> (wanted.isObject()
                        ? wanted
                        : Json.object().set("eq", wanted))
                .forEachEntry((operator, operand) -> {
                    values.addAll(List.of(field, Json.text(operand)));
                    String held = "coalesce(value -> cast(?%d as text), 'null')".formatted(values.size() - 1);
                    sql.append(" and ")
                            .append(condition(operator, operand, held, "cast(?%d as jsonb)".formatted(values.size())));
                }));
        return new RecordFilter(sql.toString(), values);
    }

    private static String condition(String operator, JsonNode operand, String held, String given) {
        if (COMPARISONS.containsKey(operator)) {
            return "jsonb_typeof(%1$s) = jsonb_typeof(%2$s) and %1$s %3$s %2$s"
                    .formatted(held, given, COMPARISONS.get(operator));
        }
        if ((operator.equals("in") && !operand.isArray()) || (operator.equals("contains") && !operand.isTextual())) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS, "In 'where', 'in' takes a list and 'contains' takes a text.");
        }
        return switch (operator) {
            case "eq" -> held + " = " + given;
            case "ne" -> held + " <> " + given;
            case "in" -> "%s in (select jsonb_array_elements(%s))".formatted(held, given);
            case "contains" -> "strpos(lower(%s #>> '{}'), lower(%s #>> '{}')) > 0".formatted(held, given);
            default ->
                throw new QbashException(
                        ErrorCode.INVALID_ARGUMENTS,
                        "In 'where', '%s' is none of eq, ne, lt, lte, gt, gte, in and contains."
                                .formatted(StoredText.clean(operator, 100)));
        };
    }
}
