package qbash.memory.source;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import crawlercommons.sitemaps.AbstractSiteMap;
import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapIndex;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.SiteMapURL;
import crawlercommons.sitemaps.UnknownFormatException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.text.Urls;
import qbash.memory.text.MediaTypeDetector;
import qbash.runtime.concurrent.Blocking;

/** What a site says to crawlers: its robots.txt, and its sitemaps. */
final class SiteRules {
    private static final List<String> AGENT = List.of("qbash");
    private static final int MAX_ROBOTS_BYTES = 500 << 10;
    private static final int MAX_SITEMAP_BYTES = 50 << 20;
    private static final int MAX_SITEMAPS = 500;

    private final SourceClient client;
    private final Map<String, BaseRobotRules> byOrigin = new HashMap<>();
    private Instant lastRequest = Instant.EPOCH;

    SiteRules(SourceClient client) {
        this.client = client;
    }

    boolean allows(URI url) throws IOException {
        return robotsAt(url).isAllowed(url.toString());
    }

    /** Call before each request for a page. */
    void awaitCrawlDelay(URI url) throws IOException {
        Duration left = Duration.between(
                Instant.now(), lastRequest.plusMillis(Math.max(0, robotsAt(url).getCrawlDelay())));
        if (left.isPositive()) {
            Blocking.sleep(left);
        }
        lastRequest = Instant.now();
    }

    /** By RFC 9309, a site with no robots.txt allows all, and one that fails to give it allows nothing. */
    private BaseRobotRules robotsAt(URI url) throws IOException {
        String origin = Urls.origin(url);
        BaseRobotRules rules = byOrigin.get(origin);
        if (rules == null) {
            try (SourceClient.Reply reply = client.follow(origin + "/robots.txt")) {
                if (reply.status() >= 500 || reply.isThrottled()) {
                    throw new QbashException(
                            ErrorCode.UPSTREAM_FAILED,
                            "The site's robots.txt cannot be read: it answered HTTP %d.".formatted(reply.status()));
                }
                byte[] text = reply.status() == 200 ? reply.body().readNBytes(MAX_ROBOTS_BYTES) : new byte[0];
                rules = new SimpleRobotRulesParser()
                        .parseContent(origin, text, reply.header("Content-Type").orElse("text/plain"), AGENT);
            }
            byOrigin.put(origin, rules);
        }
        return rules;
    }

    /** The pages that a sitemap or an index of sitemaps lists, each with its time of change or else nothing. */
    Map<URI, String> pagesIn(String sitemap, Predicate<URI> wanted) throws IOException {
        Map<URI, String> pages = new LinkedHashMap<>();
        List<String> sitemaps = new ArrayList<>(List.of(sitemap));
        for (int next = 0; next < sitemaps.size(); next++) {
            switch (readSitemap(sitemaps.get(next))) {
                case SiteMapIndex index ->
                    index.getSitemaps().stream()
                            .map(listed -> listed.getUrl().toString())
                            .filter(url -> !sitemaps.contains(url))
                            .limit(MAX_SITEMAPS)
                            .forEach(sitemaps::add);
                case SiteMap map ->
                    map.getSiteMapUrls()
                            .forEach(page -> SiteScope.normalize(page.getUrl().toString())
                                    .filter(wanted)
                                    .ifPresent(url -> pages.put(url, settledTime(page))));
                default -> {}
            }
            if (sitemaps.size() > MAX_SITEMAPS || pages.size() > SourceFile.MAX_PER_SOURCE) {
                throw SourceFile.tooMany();
            }
        }
        return pages;
    }

    /** Many sitemaps give only a day, within which the page can change again. */
    private static String settledTime(SiteMapURL page) {
        return Optional.ofNullable(page.getLastModified())
                .map(Date::toInstant)
                .filter(time -> time.isBefore(Instant.now().minus(Duration.ofDays(2))))
                .map(Instant::toString)
                .orElse("");
    }

    private AbstractSiteMap readSitemap(String address) throws IOException {
        try (SourceClient.Reply reply = client.follow(address)) {
            if (reply.status() != 200) {
                throw new QbashException(
                        ErrorCode.UPSTREAM_FAILED,
                        "The sitemap %s cannot be read: it answered HTTP %d.".formatted(address, reply.status()));
            }
            byte[] bytes = reply.read(MAX_SITEMAP_BYTES);
            // The parser would unpack it with no limit.
            byte[] plain = MediaTypeDetector.of(bytes).equals("application/gzip")
                    ? new GZIPInputStream(new ByteArrayInputStream(bytes)).readNBytes(MAX_SITEMAP_BYTES)
                    : bytes;
            return new SiteMapParser(false)
                    .parseSiteMap("text/xml", plain, reply.url().toURL());
        } catch (UnknownFormatException damaged) {
            throw new QbashException(
                    ErrorCode.UPSTREAM_FAILED, "%s is no sitemap, or is cut short.".formatted(address));
        }
    }
}
