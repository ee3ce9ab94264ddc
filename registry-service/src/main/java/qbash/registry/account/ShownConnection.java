package qbash.registry.account;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.common.credential.Connection;

/**
 * A connection with {@code $hidden} wherever someone may have pasted a credential. References to secrets stay.
 *
 * @param secrets those that the real connection refers to, in hidden parts too
 */
public record ShownConnection(String url, Map<String, String> headers, Set<String> secrets) {
    static final ShownConnection NONE = new ShownConnection("", Map.of(), Set.of());
    static final String HIDDEN = "$hidden";

    private static final String REFERENCE = Connection.SECRET_REFERENCE.pattern();
    private static final Pattern SAFE_VALUE =
            Pattern.compile("(?i:(bearer|basic|token|key|apikey) +)?(" + REFERENCE + ")?");

    /** Plain words and versions, as in {@code /api/v2/mcp-server}. A key is longer, or mixes in capitals or digits. */
    private static final Pattern SAFE_SEGMENT =
            Pattern.compile("[a-z]{0,14}([._-][a-z]{1,14}){0,3}|v?\\d{1,2}(\\.\\d{1,2})?|" + REFERENCE);

    private static final Pattern URL = Pattern.compile("(?s)([^/?#]*//[^/?#]*)?([^?#]*)(?:\\?([^#]*))?.*");

    static ShownConnection of(Connection connection) {
        Map<String, String> headers = new TreeMap<>(connection.headers());
        headers.replaceAll((_, value) -> showValue(value));
        return new ShownConnection(showUrl(connection.url()), headers, connection.secretNames());
    }

    static boolean hasHiddenParts(Connection connection) {
        return connection.url().contains(HIDDEN) || connection.headers().containsValue(HIDDEN);
    }

    /** As it is given to people, and as they give it back to leave the connection alone. */
    Connection asWritten() {
        return new Connection(url, headers);
    }

    private static String showUrl(String url) {
        MatchResult parts = URL.matcher(url).results().findFirst().orElseThrow();
        String path = map(
                parts.group(2), "/", segment -> SAFE_SEGMENT.matcher(segment).matches() ? segment : HIDDEN);
        String query = parts.group(3) == null ? "" : "?" + map(parts.group(3), "&", ShownConnection::showParameter);
        return requireNonNullElse(parts.group(1), "") + path + query;
    }

    private static String showParameter(String parameter) {
        int valueStart = parameter.indexOf('=') + 1;
        // A key in base64 may end in "=", and stand there with no name.
        return parameter.endsWith("=")
                ? HIDDEN
                : parameter.substring(0, valueStart) + showValue(parameter.substring(valueStart));
    }

    private static String showValue(String value) {
        return SAFE_VALUE.matcher(value).matches() ? value : HIDDEN;
    }

    private static String map(String text, String separator, UnaryOperator<String> show) {
        return Stream.of(text.split(separator, -1)).map(show).collect(Collectors.joining(separator));
    }
}
