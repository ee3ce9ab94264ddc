package qbash.memory.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import crawlercommons.filters.basic.BasicURLNormalizer;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Optional;
import qbash.contracts.text.StoredText;
import qbash.contracts.text.Urls;

/** The part of a website that is at or below an address, and the path that each of its pages has there. */
final class SiteScope {
    private static final String INDEX = "index.html";
    private static final BasicURLNormalizer NORMALIZER = new BasicURLNormalizer();

    private final String authority;
    private final String directory;

    /** An address that ends in a file's name stands for that file's directory. */
    SiteScope(URI start) {
        URI normal = normalize(start.toString()).orElse(start);
        authority = authorityOf(normal);
        directory =
                normal.getRawPath().replaceFirst("(?<=/)[^/]*\\.[A-Za-z]+$", "").replaceFirst("/*$", "/");
    }

    static Optional<URI> normalize(String link) {
        return Optional.of(link)
                .filter(text -> text.matches("(?is)https?://.*"))
                .map(NORMALIZER::filter)
                .flatMap(Urls::parse);
    }

    /** Sites redirect from http to https, and to or from www. */
    private static String authorityOf(URI url) {
        return url.getRawAuthority().replaceFirst("^www\\.", "");
    }

    /** Nothing if it is outside. */
    Optional<String> pathOf(URI url) {
        String path = (url.getRawPath() + "/").equals(directory) ? directory : url.getRawPath();
        if (!authorityOf(url).equals(authority) || !path.startsWith(directory)) {
            return Optional.empty();
        }
        String below = URLDecoder.decode(path.substring(directory.length()).replace("+", "%2B"), UTF_8)
                + (path.endsWith("/") ? INDEX : "");
        return Optional.of(
                StoredText.clean(url.getRawQuery() == null ? below : below + "?" + url.getRawQuery(), 2_000));
    }
}
