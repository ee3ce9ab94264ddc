package qbash.common.text;

import java.net.URI;

/** What an http or https URL leaves unsaid. */
public final class Urls {
    private Urls() {}

    public static boolean isSecure(URI url) {
        return "https".equals(url.getScheme());
    }

    public static int port(URI url) {
        return url.getPort() >= 0 ? url.getPort() : isSecure(url) ? 443 : 80;
    }
}
