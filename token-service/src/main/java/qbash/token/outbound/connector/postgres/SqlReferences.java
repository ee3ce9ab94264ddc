package qbash.token.outbound.connector.postgres;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import qbash.contracts.connector.SqlLexer;
import qbash.contracts.connector.SqlLexer.Kind;
import qbash.contracts.connector.SqlLexer.Token;

/** All that a piece of SQL may refer to. Nothing is parsed, so it errs towards more. */
final class SqlReferences {
    /** A read-only transaction lets a function's body run these. */
    private static final Set<String> UNSAFE_COMMANDS =
            Set.of("analyse", "analyze", "checkpoint", "cluster", "copy", "do", "load", "reindex", "repack", "vacuum");

    private static final Set<String> BEFORE_A_COMMAND = Set.of(";", "begin", "then", "else", "loop");

    private final Set<String> names = new HashSet<>();
    private final Set<String> calls = new HashSet<>();
    private final Set<String> fields = new HashSet<>();
    private final Set<String> operators = new HashSet<>();
    private final boolean isBody;
    private @Nullable String obstacle;
    private Token previous = new Token(Kind.OTHER, ";");

    /** {@code isBody} is for a function's, which can hold any command. */
    SqlReferences(String sql, boolean isBody) {
        this.isBody = isBody;
        SqlLexer.tokens(sql, false).forEach(this::add);
        // A setting decides where such a string ends, and a statement can change it for the functions that it calls.
        if (sql.contains("\\")) {
            SqlLexer.tokens(sql, true).forEach(this::add);
        }
    }

    private void add(Token token) {
        if (token.isName()) {
            names.addAll(spellings(token));
            if (previous.is(".")) {
                fields.addAll(spellings(token));
            }
        } else if (token.is("(") && previous.isName()) {
            calls.addAll(spellings(previous));
        } else if (token.kind() == Kind.OPERATOR) {
            operators.add(token.text());
        }
        if (token.kind() == Kind.WORD && hidesEffects(token.text())) {
            obstacle = token.text().toUpperCase(Locale.ROOT);
        }
        previous = token;
    }

    private boolean hidesEffects(String word) {
        if (word.equals("uescape")) {
            return previous.kind() == Kind.QUOTED_NAME;
        }
        return isBody
                && (word.equals("execute")
                        || (UNSAFE_COMMANDS.contains(word)
                                && BEFORE_A_COMMAND.stream().anyMatch(previous::is)));
    }

    /** A database with a single-byte encoding also folds the letters outside ASCII. */
    private static List<String> spellings(Token name) {
        return name.kind() == Kind.WORD
                ? List.of(name.text(), name.text().toLowerCase(Locale.ROOT))
                : List.of(name.text());
    }

    /** Every name and keyword. */
    Set<String> names() {
        return names;
    }

    /** The names before a parenthesis. */
    Set<String> calls() {
        return calls;
    }

    /** The names after a dot. Postgres reads {@code (x).f} as {@code f(x)}. */
    Set<String> fields() {
        return fields;
    }

    Set<String> operators() {
        return operators;
    }

    /** A keyword whose effects the names do not show, such as EXECUTE. */
    Optional<String> obstacle() {
        return Optional.ofNullable(obstacle);
    }
}
