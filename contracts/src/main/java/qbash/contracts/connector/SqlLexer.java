package qbash.contracts.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Splits SQL or PL/pgSQL where Postgres does. What Postgres would refuse as malformed may be split anywhere. */
public final class SqlLexer {
    public enum Kind {
        /** A keyword or a name without quotes, in lower case. */
        WORD,
        /** A name that stood in quotes, with its escapes resolved. */
        QUOTED_NAME,
        /** One operator, or several with nothing between them. */
        OPERATOR,
        /** Punctuation as it is, or a constant with no text. */
        OTHER
    }

    public record Token(Kind kind, String text) {
        public boolean isName() {
            return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
        }

        /** Whether it is this keyword or punctuation. */
        public boolean is(String expected) {
            return kind != Kind.QUOTED_NAME && text.equals(expected);
        }
    }

    private static final Token CONSTANT = new Token(Kind.OTHER, "");
    private static final String OPERATOR_CHARACTERS = "~!@#^&|`?+-*/%<>=";
    private static final Pattern WORD = Pattern.compile("[A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*+");
    private static final Pattern NUMBER = Pattern.compile("\\$\\d++|(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final Pattern STRING_START = Pattern.compile("([eEbBxX]|[uU]&)?'");
    private static final Pattern NAME_START = Pattern.compile("([uU]&)?\"");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$([A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)?\\$");
    private static final Pattern UNICODE_ESCAPE =
            Pattern.compile("\\\\(?:\\\\|(\\p{XDigit}{4})|\\+((?:0\\p{XDigit}|10)\\p{XDigit}{4}))");

    private final String sql;
    private final boolean backslashEscapes;
    private final Matcher matcher;
    private int at;

    private SqlLexer(String sql, boolean backslashEscapes) {
        this.sql = sql;
        this.backslashEscapes = backslashEscapes;
        this.matcher = WORD.matcher(sql);
    }

    /** {@code backslashEscapes} is how plain strings are read with {@code standard_conforming_strings} off. */
    public static Stream<Token> tokens(String sql, boolean backslashEscapes) {
        // As it is sent: half a surrogate pair becomes a question mark, which is an operator.
        SqlLexer lexer = new SqlLexer(new String(sql.getBytes(UTF_8), UTF_8), backslashEscapes);
        return Stream.generate(lexer::nextIfAny).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }

    /** The start of a statement, with a question mark for each literal or parameter, and without its comments. */
    public static String withoutLiterals(String sql, int maxTokens) {
        // A database may read a backslash before a quote either way, and the wrong way would show a string's inside.
        int ambiguous = sql.indexOf("\\'");
        return tokens(ambiguous < 0 ? sql : sql.substring(0, ambiguous), false)
                .limit(maxTokens)
                .map(token -> token.equals(CONSTANT)
                        ? "?"
                        : token.kind == Kind.QUOTED_NAME ? '"' + token.text + '"' : token.text)
                .collect(Collectors.joining(" "))
                .replaceAll(" (?=[,.);:])|(?<=[.(:]) ", "");
    }

    private Optional<Token> nextIfAny() {
        skipSpace(true);
        return at < sql.length() ? Optional.of(next()) : Optional.empty();
    }

    private Token next() {
        int start = at;
        if (take(STRING_START)) {
            String prefix = matcher.group(1);
            skipString(prefix == null ? backslashEscapes : prefix.equalsIgnoreCase("e"));
            return CONSTANT;
        }
        if (take(NAME_START)) {
            return quotedName(matcher.group(1) != null);
        }
        if (take(DOLLAR_QUOTE)) {
            int end = sql.indexOf(matcher.group(), at);
            at = end < 0 ? sql.length() : end + matcher.group().length();
            return CONSTANT;
        }
        if (take(NUMBER)) {
            return CONSTANT;
        }
        if (take(WORD)) {
            StringBuilder folded = new StringBuilder();
            matcher.group()
                    .chars()
                    .forEach(letter -> folded.append((char) (letter < 0x80 ? Character.toLowerCase(letter) : letter)));
            return new Token(Kind.WORD, folded.toString());
        }
        while (at < sql.length()
                && OPERATOR_CHARACTERS.indexOf(sql.charAt(at)) >= 0
                && !sql.startsWith("--", at)
                && !sql.startsWith("/*", at)) {
            at++;
        }
        if (at > start) {
            return new Token(Kind.OPERATOR, sql.substring(start, at));
        }
        at++;
        return new Token(Kind.OTHER, sql.substring(start, at));
    }

    private boolean take(Pattern pattern) {
        boolean found = matcher.usePattern(pattern).region(at, sql.length()).lookingAt();
        if (found) {
            at = matcher.end();
        }
        return found;
    }

    /** A string goes on, under the same rules, if only spaces and line comments stand before the next quote. */
    private void skipString(boolean escapes) {
        while (at < sql.length()) {
            char next = sql.charAt(at++);
            if (next == '\\' && escapes) {
                at++;
            } else if (next == '\'') {
                skipSpace(false);
                if (!sql.startsWith("'", at)) {
                    return;
                }
                at++;
            }
        }
    }

    private Token quotedName(boolean unicode) {
        StringBuilder name = new StringBuilder();
        while (at < sql.length()) {
            char next = sql.charAt(at++);
            if (next == '"') {
                if (!sql.startsWith("\"", at)) {
                    break;
                }
                at++;
            }
            name.append(next);
        }
        return new Token(Kind.QUOTED_NAME, unicode ? unescape(name) : name.toString());
    }

    private static String unescape(CharSequence name) {
        return UNICODE_ESCAPE.matcher(name).replaceAll(escape -> {
            String digits = escape.group(1) == null ? escape.group(2) : escape.group(1);
            return Matcher.quoteReplacement(digits == null ? "\\" : Character.toString(Integer.parseInt(digits, 16)));
        });
    }

    private void skipSpace(boolean blockComments) {
        int depth = 0;
        boolean lineComment = false;
        for (; at < sql.length(); at++) {
            char next = sql.charAt(at);
            if (lineComment) {
                lineComment = next != '\n' && next != '\r';
            } else if (blockComments && sql.startsWith("/*", at)) {
                depth++;
                at++;
            } else if (depth > 0) {
                if (sql.startsWith("*/", at)) {
                    depth--;
                    at++;
                }
            } else if (sql.startsWith("--", at)) {
                lineComment = true;
            } else if (" \t\n\r\f\013".indexOf(next) < 0) {
                return;
            }
        }
    }
}
