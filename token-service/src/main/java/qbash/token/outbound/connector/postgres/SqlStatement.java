package qbash.token.outbound.connector.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.SqlLexer;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;

/** A call's SQL and parameters. */
record SqlStatement(String sql, List<JsonNode> parameters, boolean writes) {
    /** A read-only transaction still lets in COPY to a file, DO, REINDEX, PREPARE TRANSACTION and the like. */
    private static final Set<String> READS = Set.of("select", "with", "values", "table", "show", "explain");

    /** These would end the transaction that we answer for. */
    private static final Set<String> TRANSACTION_CONTROL =
            Set.of("begin", "start", "commit", "end", "rollback", "abort", "savepoint", "release", "prepare");

    static SqlStatement of(String operation, JsonNode arguments) {
        boolean writes = switch (operation) {
            case "query" -> false;
            case "execute" -> true;
            default ->
                throw new QbashException(
                        ErrorCode.UNKNOWN_TOOL, "A Postgres database has the operations query and execute.");
        };
        String sql = arguments.path("sql").isTextual() ? arguments.path("sql").textValue() : "";
        String command = command(sql);
        if (command.isEmpty() || sql.contains("\0")) {
            throw invalid("'sql' must be one SQL statement, with no NUL character in it.");
        }
        if (!writes && !READS.contains(command)) {
            throw invalid("query is read-only, and runs one SELECT, WITH, VALUES, TABLE, SHOW or EXPLAIN statement. "
                    + "To change something, use execute.");
        }
        if (TRANSACTION_CONTROL.contains(command)) {
            throw invalid("Each call is one statement in a transaction of its own, so %s cannot be used. "
                            .formatted(command.toUpperCase(Locale.ROOT))
                    + "To make several changes together, use WITH or a DO block.");
        }
        if (command.equals("copy")) {
            throw invalid("COPY cannot be used. Insert many rows from unnest($1) or jsonb_to_recordset($1).");
        }
        JsonNode parameters = arguments.path("parameters");
        if (arguments.hasNonNull("parameters") && !parameters.isArray()) {
            throw invalid("'parameters' must be a list: the values of $1, $2 and so on.");
        }
        return new SqlStatement(sql, parameters.valueStream().toList(), writes);
    }

    /** The first word in lower case, past all that Postgres allows before it. */
    static String command(String sql) {
        return SqlLexer.tokens(sql, false)
                .filter(token -> !token.is("(") && !token.is(";"))
                .findFirst()
                .filter(token -> token.kind() == SqlLexer.Kind.WORD)
                .map(SqlLexer.Token::text)
                .orElse("");
    }

    /** The parameters in text form, for the types that the server has inferred. */
    List<@Nullable String> bind(List<PostgresType> types) {
        if (types.size() != parameters.size()) {
            throw invalid("The statement takes %d parameters, and was given %d. Write them as $1, $2 and so on."
                    .formatted(types.size(), parameters.size()));
        }
        List<@Nullable String> values = new ArrayList<>();
        for (int index = 0; index < types.size(); index++) {
            values.add(ParameterEncoder.text(parameters.get(index), types.get(index)));
        }
        return values;
    }

    private static QbashException invalid(String message) {
        return new QbashException(ErrorCode.INVALID_ARGUMENTS, message);
    }

    @Override
    public String toString() {
        return writes ? "execute" : "query";
    }
}
