package qbash.memory.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.tika.mime.MediaType;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FileKind;
import qbash.contracts.memory.FolderSource;
import qbash.contracts.text.Headers;
import qbash.contracts.text.Urls;
import qbash.memory.text.DocumentParser;

/**
 * A site's pages, one at a time: those in its sitemap, or else those that links lead to. Without a sitemap, a page that an
 * earlier sync had is asked for even if nothing links to it, so only the site's own word makes it gone.
 */
final class WebsiteCrawler implements SourceReader {
    private static final int DEFAULT_MAX_PAGES = 10_000;
    private static final int MAX_PAGE_BYTES = 16 << 20;
    private static final int MAX_FAILURES_IN_A_ROW = 10;
    private static final Set<Integer> GONE = Set.of(404, 410);
    private static final Set<Integer> MOVED = Set.of(301, 308);
    private static final Pattern NO_TEXT = Pattern.compile(
            "(?i).*\\.(png|jpe?g|gif|svg|webp|ico|mp[34]|webm|mov|zip|t?gz|bz2|xz|jar|whl|exe|dmg|iso|epub|woff2?|ttf|css|js)");

    /** How a page is known to be unchanged. {@code listed} is its time in the sitemap. */
    record Validators(String etag, String modified, String listed, String digest) {}

    private record Visit(String path, URI url, String listed) {}

    private final SourceClient client;
    private final DocumentParser parser;
    private final PathFilter filter;
    private final SiteRules rules;
    private final SiteScope scope;
    private final URI start;
    private final @Nullable String sitemap;
    private final int maxPages;
    private final Map<String, SourceFile.Earlier> earlier = new LinkedHashMap<>();
    private final Queue<Visit> waiting = new ArrayDeque<>();
    private final Set<String> seen = new HashSet<>();
    private int visits;
    private int failuresInARow;

    WebsiteCrawler(SourceClient client, FolderSource source, List<SourceFile.Earlier> pages, DocumentParser parser)
            throws IOException {
        FolderSource.Website site = requireNonNull(source.website());
        this.client = client;
        this.parser = parser;
        this.filter = new PathFilter(source);
        this.rules = new SiteRules(client);
        this.start = SiteScope.normalize(site.url())
                .orElseThrow(() -> new QbashException(ErrorCode.INVALID_ARGUMENTS, "The site's url cannot be read."));
        this.scope = new SiteScope(start);
        this.sitemap = start.getPath().endsWith(".xml") ? site.url() : site.sitemap();
        this.maxPages = requireNonNullElse(site.maxPages(), DEFAULT_MAX_PAGES);
        pages.forEach(page -> earlier.put(page.path(), page));
        if (sitemap != null) {
            rules.pagesIn(sitemap, url -> scope.pathOf(url).isPresent()).forEach(this::add);
        } else {
            String path = scope.pathOf(start).orElseThrow();
            seen.add(path);
            waiting.add(new Visit(path, start, ""));
            pages.forEach(page -> add(page.url(), ""));
        }
    }

    private void add(URI url, String listed) {
        scope.pathOf(url)
                .filter(path -> !filter.excludes(path)
                        && !NO_TEXT.matcher(path).matches()
                        && waiting.size() <= maxPages
                        && seen.add(path))
                .ifPresent(path -> waiting.add(new Visit(path, url, listed)));
    }

    @Override
    public boolean hasMore() {
        return !waiting.isEmpty();
    }

    @Override
    public List<SourceFile> read() {
        if (++visits > maxPages) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The site has over %d pages. Those are synced, and nothing was archived. Raise max_pages, or narrow the url."
                            .formatted(maxPages));
        }
        Visit visit = waiting.remove();
        boolean isStart = visits == 1 && sitemap == null;
        SourceFile.Earlier before = earlier.get(visit.path());
        Optional<SourceFile> page;
        try {
            page = fetch(visit, before, isStart);
            failuresInARow = 0;
        } catch (IOException | QbashException failure) {
            page = Optional.of(failed(visit, before, failure, isStart));
        }
        page.ifPresent(found -> found.links().forEach(link -> add(URI.create(link), "")));
        return page.stream().toList();
    }

    /** Its document stays, and the links that it had are followed. */
    private SourceFile failed(Visit visit, SourceFile.@Nullable Earlier before, Exception failure, boolean isStart) {
        QbashException reason = failure instanceof QbashException own
                ? own
                : new QbashException(ErrorCode.UPSTREAM_FAILED, "The page did not arrive whole.");
        boolean ofThePage = Set.of(ErrorCode.UPSTREAM_FAILED, ErrorCode.UNREADABLE_FILE, ErrorCode.TOO_LARGE)
                .contains(reason.code());
        failuresInARow += reason.code() == ErrorCode.UPSTREAM_FAILED ? 1 : 0;
        if (isStart || !ofThePage || failuresInARow == MAX_FAILURES_IN_A_ROW) {
            throw reason;
        }
        return new SourceFile(
                visit.path(),
                visit.path(),
                "",
                before == null ? visit.url() : before.url(),
                before == null ? List.of() : before.links(),
                () -> {
                    throw new QbashException(ErrorCode.UNREADABLE_FILE, reason.getMessage());
                });
    }

    /** Nothing if it is gone, has moved, or is not for robots. */
    private Optional<SourceFile> fetch(Visit visit, SourceFile.@Nullable Earlier before, boolean isStart)
            throws IOException {
        Validators known = Optional.ofNullable(before)
                .map(SourceFile.Earlier::revision)
                .filter(revision -> revision.startsWith("{"))
                .map(revision -> new JsonText(revision).read(Validators.class))
                .orElse(null);
        URI url = visit.url();
        for (int redirects = 0; redirects <= SourceClient.MAX_REDIRECTS; redirects++) {
            if (!rules.allows(url)) {
                return absent(isStart, "The site's robots.txt does not allow qbash to read %s.".formatted(url));
            }
            if (before != null
                    && known != null
                    && (before.fresh()
                            || (!visit.listed().isEmpty() && visit.listed().equals(known.listed())))) {
                return Optional.of(unchanged(before));
            }
            rules.awaitCrawlDelay(url);
            try (SourceClient.Reply reply = client.send("GET", url, conditions(known), null)) {
                if (reply.status() == 304 && before != null) {
                    return Optional.of(unchanged(before));
                } else if (reply.status() == 200) {
                    return Optional.of(toFile(visit, reply));
                } else if (GONE.contains(reply.status())) {
                    return absent(isStart, "%s answered HTTP %d.".formatted(url, reply.status()));
                }
                URI target = reply.redirect()
                        .flatMap(location -> SiteScope.normalize(location.toString()))
                        .orElseThrow(() -> reply.failure(
                                reply.status() >= 500 || reply.isThrottled()
                                        ? ErrorCode.UPSTREAM_FAILED
                                        : ErrorCode.UNREADABLE_FILE));
                if (!scope.pathOf(target).equals(Optional.of(visit.path()))) {
                    add(target, visit.listed());
                    if (before != null && !isStart && !MOVED.contains(reply.status())) {
                        throw new QbashException(
                                ErrorCode.UNREADABLE_FILE,
                                "The page redirects for now, as to a sign-in or a notice, so its document stays.");
                    }
                    return absent(
                            isStart && scope.pathOf(target).isEmpty(),
                            "The url redirects to %s%s, which is outside it."
                                    .formatted(Urls.origin(target), target.getRawPath()));
                }
                url = target;
            }
        }
        throw new QbashException(
                ErrorCode.UNREADABLE_FILE,
                "The page redirects more than %d times.".formatted(SourceClient.MAX_REDIRECTS));
    }

    /** Without its first page, a site has not been listed. */
    private static Optional<SourceFile> absent(boolean isStart, String reason) {
        if (isStart) {
            throw new QbashException(ErrorCode.UPSTREAM_FAILED, reason);
        }
        return Optional.empty();
    }

    private static Map<String, String> conditions(@Nullable Validators known) {
        Map<String, String> headers =
                new HashMap<>(Map.of("Accept", "text/html, text/markdown, text/plain, application/pdf, */*;q=0.5"));
        if (known != null && !known.etag().isEmpty()) {
            headers.put("If-None-Match", known.etag());
        } else if (known != null && !known.modified().isEmpty()) {
            headers.put("If-Modified-Since", known.modified());
        }
        return headers;
    }

    private SourceFile unchanged(SourceFile.Earlier page) {
        return new SourceFile(
                page.path(),
                page.path(),
                page.revision(),
                page.url(),
                sitemap == null ? page.links() : List.of(),
                () -> {
                    throw new QbashException(
                            ErrorCode.UNREADABLE_FILE, "Another document has the name that this page gives its own.");
                });
    }

    private SourceFile toFile(Visit visit, SourceClient.Reply reply) throws IOException {
        MediaType type = reply.header("Content-Type").map(MediaType::parse).orElse(MediaType.OCTET_STREAM);
        FileKind kind = switch (type.getSubtype()) {
            case "html", "xhtml+xml" -> FileKind.HTML;
            case "markdown" -> FileKind.MARKDOWN;
            case "pdf" -> FileKind.BINARY;
            default ->
                FileKind.of(reply.url().getPath()).orElse(type.getSubtype().equals("plain") ? FileKind.TEXT : null);
        };
        if (kind == null) {
            return new SourceFile(visit.path(), visit.path(), "", reply.url(), List.of(), null);
        }
        byte[] bytes = reply.read(MAX_PAGE_BYTES);
        Charset charset = Optional.ofNullable(type.getParameters().get("charset"))
                .map(name -> Charset.forName(name, null))
                .orElse(null);
        DocumentParser.Links links = kind == FileKind.HTML
                ? parser.links(new ByteArrayInputStream(bytes), reply.url(), charset)
                : new DocumentParser.Links("", List.of());
        String robots = (links.robots() + " " + reply.header("X-Robots-Tag").orElse("")).toLowerCase(Locale.ROOT);
        // A page that was changed in the second in which it was sent can change again, and keep its time.
        String modified = reply.header("Last-Modified")
                .filter(time -> !time.equals(reply.header("Date").orElse("")))
                .orElse("");
        Validators validators = new Validators(
                reply.header("ETag").filter(Headers::isValue).orElse(""),
                Headers.isValue(modified) ? modified : "",
                visit.listed(),
                DigestUtils.sha256Hex(bytes));
        return new SourceFile(
                visit.path(),
                visit.path(),
                Json.text(validators),
                reply.url(),
                sitemap != null || robots.matches(".*\\b(nofollow|none)\\b.*") ? List.of() : inScope(links.targets()),
                robots.matches(".*\\b(noindex|none)\\b.*")
                        ? null
                        : () -> new SourceFile.Content(
                                kind, bytes.length, () -> new ByteArrayInputStream(bytes), charset));
    }

    /** A query often makes endless pages of one, as a calendar's does. So it counts only if the site's own url has one. */
    private List<String> inScope(List<String> links) {
        return links.stream()
                .map(link -> start.getRawQuery() == null ? link.replaceFirst("\\?.*", "") : link)
                .flatMap(link -> SiteScope.normalize(link).stream())
                .filter(url -> scope.pathOf(url).isPresent())
                .map(URI::toString)
                .distinct()
                .toList();
    }
}
