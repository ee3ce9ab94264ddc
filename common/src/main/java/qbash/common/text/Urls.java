package qbash.common.text;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** http and https URLs. */
public final class Urls {
    private Urls() {}

    public static boolean isSecure(URI url) {
        return "https".equals(url.getScheme());
    }

    public static int port(URI url) {
        return url.getPort() >= 0 ? url.getPort() : isSecure(url) ? 443 : 80;
    }

    /** Nothing unless it is http or https with a host, a port that can be, and no credentials. */
    public static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(new URI(text).toASCIIString()))
                    .filter(url -> url.getScheme() != null && url.getScheme().matches("https?"))
                    .filter(url -> url.getHost() != null && url.getPort() <= 0xFFFF && url.getRawUserInfo() == null);
        } catch (URISyntaxException malformed) {
            return Optional.empty();
        }
    }
}
