package qbash.token.vault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import qbash.common.credential.Connection;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;

/** A connection with its secrets filled in, and the means to keep them out of whatever comes back. */
public record Endpoint(URI url, Map<String, String> headers, Redactor redactor) {
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t\\x20-\\x7E]*");

    /** The names of headers and parameters that people paste a credential into. */
    private static final Pattern CREDENTIAL_NAME = Pattern.compile("(?i)auth|key|token|secret|password|cookie");

    private static final Pattern QUERY_PARAMETER = Pattern.compile("([^&=]+)=([^&]+)");

    static Endpoint of(Connection connection, UnaryOperator<String> secretByName) {
        Map<String, String> secrets =
                connection.secretNames().stream().collect(Collectors.toMap(name -> name, secretByName));
        Map<String, String> headers = new HashMap<>();
        connection
                .headers()
                .forEach((name, template) ->
                        headers.put(name, headerValue(name, fill(template, secrets, value -> value))));
        // Encoded, a secret cannot add a path segment or a parameter, let alone change the host.
        URI url = URI.create(
                URI.create(fill(connection.url(), secrets, Endpoint::encode)).toASCIIString());

        Set<String> hidden = new HashSet<>(secrets.values());
        secrets.values().forEach(value -> hidden.add(encode(value)));
        headers.forEach((name, value) -> {
            if (CREDENTIAL_NAME.matcher(name).find()) {
                hidden.add(value.substring(value.lastIndexOf(' ') + 1));
            }
        });
        QUERY_PARAMETER
                .matcher(requireNonNullElse(url.getRawQuery(), ""))
                .results()
                .filter(parameter -> CREDENTIAL_NAME.matcher(parameter.group(1)).find())
                .forEach(parameter ->
                        hidden.addAll(List.of(parameter.group(2), URLDecoder.decode(parameter.group(2), UTF_8))));
        return new Endpoint(url, headers, new Redactor(hidden));
    }

    private static String fill(String template, Map<String, String> secrets, UnaryOperator<String> encode) {
        return Connection.SECRET_REFERENCE
                .matcher(template)
                .replaceAll(reference ->
                        Matcher.quoteReplacement(encode.apply(requireNonNull(secrets.get(reference.group(1))))));
    }

    private static String headerValue(String name, String value) {
        if (!HEADER_VALUE.matcher(value).matches()) {
            throw new QbashException(
                    ErrorCode.INVALID_REQUEST,
                    "The %s header, or a secret in it, has a line break or a character outside ASCII. Correct it."
                            .formatted(name));
        }
        return value.strip();
    }

    private static String encode(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
        return "an endpoint at " + url.getHost();
    }
}
