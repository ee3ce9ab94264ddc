package qbash.common.credential;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How to reach an upstream. The URL and the header values may hold {@code $secret.NAME}. */
public record Connection(String url, Map<String, String> headers) {
    public static final Pattern SECRET_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,99}");
    public static final Pattern SECRET_REFERENCE = Pattern.compile("\\$secret\\.([A-Za-z_][A-Za-z0-9_]*)");

    public Set<String> secretNames() {
        return Stream.concat(Stream.of(url), headers.values().stream())
                .flatMap(text -> SECRET_REFERENCE.matcher(text).results())
                .map(reference -> reference.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** People do paste credentials straight into a URL or a header. */
    @Override
    public String toString() {
        return "a connection";
    }
}
