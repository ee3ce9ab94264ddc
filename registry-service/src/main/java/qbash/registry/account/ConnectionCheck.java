package qbash.registry.account;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import qbash.common.credential.Connection;
import qbash.registry.resource.Place;

/** Finds the faults in how an account says that its upstream is reached. */
final class ConnectionCheck {
    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
    private static final Pattern LIKE_A_REFERENCE =
            Pattern.compile("(?i)\\$secret|\\$\\{|\\{\\{|\\bsecrets?\\.|\\$[A-Z_]{3,}\\s*$");
    private static final Set<String> OWN_HEADERS =
            Set.of("host", "connection", "content-length", "content-type", "transfer-encoding", "mcp-session-id");

    private ConnectionCheck() {}

    static void check(Connection connection, Place place) {
        checkUrl(connection.url(), place.at("url"));
        warnOfMistypedReference(connection.url(), place.at("url"));
        connection.headers().forEach((name, value) -> {
            checkHeader(name, place.at("headers").at(name));
            warnOfMistypedReference(value, place.at("headers").at(name));
        });
    }

    /** The messages never repeat the URL, which may hold a key. */
    private static void checkUrl(String url, Place place) {
        try {
            URI address = new URI(url);
            String authority = requireNonNullElse(address.getRawAuthority(), "");
            if (Connection.SECRET_REFERENCE.matcher(authority).find() || authority.contains("@")) {
                place.reject("a credential can go in the path, the query or a header, but not before or in the host");
            } else if (!List.of("http", "https").contains(String.valueOf(address.getScheme()))
                    || address.getHost() == null
                    || address.getPort() > 0xFFFF) {
                place.reject("must be an http:// or https:// address with a valid host and port");
            }
        } catch (URISyntaxException e) {
            place.reject("is not a URL like https://host/path: " + e.getReason().toLowerCase(Locale.ROOT));
        }
    }

    private static void warnOfMistypedReference(String text, Place place) {
        if (LIKE_A_REFERENCE
                .matcher(Connection.SECRET_REFERENCE.matcher(text).replaceAll(""))
                .find()) {
            place.warn("this is sent as it is written; a reference to a secret has the form $secret.NAME");
        }
    }

    private static void checkHeader(String name, Place place) {
        if (!HEADER_NAME.matcher(name).matches()) {
            place.reject("is not a valid header name");
        } else if (OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
            place.reject("is a header that qbash sets itself");
        }
    }
}
