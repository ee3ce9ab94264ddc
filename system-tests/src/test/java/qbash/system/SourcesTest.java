package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import qbash.system.source.GitHost;
import qbash.system.source.GoogleDrive;
import qbash.system.source.MockDrive;
import qbash.system.source.SharePointLibrary;
import qbash.system.source.StaticSite;

/** Folders that follow a website, a git repository and vendors' drives. */
class SourcesTest {
    private final Workspace owner = Workspace.create();

    @Test
    void aWebsiteIsCrawledWithinItsScopeAndThenOnlyWhatChangedIsSent() throws IOException {
        try (StaticSite site = new StaticSite()) {
            site.pages.putAll(Map.of(
                    "/robots.txt", "User-agent: *\nDisallow: /docs/private",
                    "/docs/",
                            "<a href=a.md>A</a> <a href='b.md#top'>B</a> <a href=c.md>C</a> <a href=private.md>P</a> <a href=/blog.md>Blog</a>",
                    "/docs/a.md", "One",
                    "/docs/b.md", "Two",
                    "/docs/c.md", "Three",
                    "/docs/private.md", "Private",
                    "/blog.md", "Outside"));
            follow("\"website\": {\"url\": \"%s\"}".formatted(site.url("/docs/")));

            assertThat(sync())
                    .containsExactlyInAnyOrder("created s/index.html", "created s/a", "created s/b", "created s/c");
            assertThat(document("s/a").at("/metadata/url").asText()).isEqualTo(site.url("/docs/a.md"));

            site.sent.clear();
            site.pages.put("/docs/a.md", "One, anew");
            site.pages.remove("/docs/b.md");
            site.faults.put("/docs/c.md", 500);
            Program.Result again = owner.installation()
                    .start(
                            Map.of("QBASH_URL", owner.installation().url(), "QBASH_TOKEN", owner.key()),
                            "",
                            "folder",
                            "sync",
                            "F")
                    .finish();

            assertThat(again.status()).isOne();
            assertThat(again.out()).isEqualTo("s: 0 created, 1 updated, 1 unchanged, 1 archived, 0 skipped, 1 failed");
            assertThat(again.err()).contains("archived: s/b", "c.md: 127.0.0.1 answered HTTP 500");
            assertThat(site.sent).containsExactly("/robots.txt", "/docs/a.md");
            assertThat(document("s/a").get("version").asInt()).isEqualTo(2);

            site.faults.put("/docs/", 404);
            assertThat(endOfSync(Map.of()).get("error").asText()).contains("HTTP 404");
            assertThat(names()).containsExactly("s/a", "s/c", "s/index.html");
        }
    }

    @Test
    void aSitemapSaysWhichPagesHaveChangedAndAnEmptyOneArchivesNothingUnasked() throws IOException {
        try (StaticSite site = new StaticSite()) {
            String map = "<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>%s</urlset>";
            String entry = "<url><loc>" + site.url("/%s.md") + "</loc><lastmod>%s</lastmod></url>";
            site.pages.putAll(Map.of(
                    "/a.md",
                    "One",
                    "/b.md",
                    "Two",
                    "/sitemap.xml",
                    map.formatted(entry.formatted("a", "2020-01-01") + entry.formatted("b", "2020-01-01"))));
            follow("\"website\": {\"url\": \"%s\", \"sitemap\": \"%s\"}"
                    .formatted(site.url("/"), site.url("/sitemap.xml")));
            assertThat(sync()).containsExactlyInAnyOrder("created s/a", "created s/b");

            site.faults.put("/a.md", 500);
            site.pages.putAll(Map.of(
                    "/b.md",
                    "Anew",
                    "/sitemap.xml",
                    map.formatted(entry.formatted("a", "2020-01-01") + entry.formatted("b", "2020-01-02"))));
            assertThat(sync()).containsExactly("updated s/b");

            site.pages.put("/sitemap.xml", map.formatted(""));
            assertThat(endOfSync(Map.of()).get("would_archive").asInt()).isEqualTo(2);
            assertThat(names()).hasSize(2);
            assertThat(endOfSync(Map.of("max_archived", 2)).get("archived").asInt())
                    .isEqualTo(2);
        }
    }

    @Test
    void aPrivateRepositoryIsFetchedWithAnAccountAndARenameKeepsItsDocument(@TempDir Path directory)
            throws IOException {
        try (GitHost host = new GitHost(directory)) {
            host.write("guide/setup.md", "# Setup");
            host.write("old.md", "Old");
            host.write("edited.md", "Theirs");
            host.write(
                    "large.txt",
                    new Random(1).ints(4_000).mapToObj(Integer::toHexString).collect(Collectors.joining(" ")));
            host.write("logo.png", "");
            host.commit();
            follow("\"git\": {\"url\": \"%s\"}".formatted(host.url()));
            assertThat(endOfSync(Map.of()).get("error").asText()).contains("It needs a credential");

            connect(host.url(), GitHost.CREDENTIAL);
            follow("\"git\": {\"url\": \"%s\", \"branch\": \"main\", \"account\": \"Drive\"}".formatted(host.url()));
            assertThat(sync())
                    .containsExactlyInAnyOrder(
                            "created s/guide/setup",
                            "created s/old",
                            "created s/edited",
                            "created s/large.txt",
                            "skipped logo.png");
            JsonNode setup = document("s/guide/setup");
            assertThat(setup.at("/metadata/url").asText()).endsWith("/wiki/blob/main/guide/setup.md");
            long firstFetch = host.bytesSent.getAndSet(0);

            owner.call(
                            "memories_append",
                            "folder",
                            "F",
                            "memory_id",
                            document("s/edited").get("memory_id").asText(),
                            "content",
                            "Ours")
                    .text();
            host.git("mv", "guide/setup.md", "guide/install.md");
            host.git("rm", "old.md", "logo.png");
            host.write("edited.md", "Theirs, anew");
            host.commit();

            assertThat(sync())
                    .containsExactlyInAnyOrder("updated s/guide/install", "archived s/old", "conflict s/edited");
            assertThat(document("s/guide/install").get("memory_id")).isEqualTo(setup.get("memory_id"));
            assertThat(host.bytesSent.get()).isLessThan(firstFetch / 5);
            assertThat(endOfSync(Map.of("overwrite", List.of("s/edited")))
                            .get("updated")
                            .asInt())
                    .isOne();
            assertThat(document("s/edited").get("content").asText()).isEqualTo("Theirs, anew");
        }
    }

    static Stream<MockDrive> drives() throws IOException {
        return Stream.of(new GoogleDrive(), new SharePointLibrary());
    }

    @ParameterizedTest
    @MethodSource("drives")
    void aDriveIsFollowedByItsChanges(MockDrive drive) {
        drive.put("d", "Plans", null, null);
        drive.put("a", "a.md", "d", "One");
        drive.put("b", "b.md", null, "Two");
        drive.put("c", "c.md", null, "Three");
        drive.put("e", drive instanceof GoogleDrive ? "Minutes" : "Minutes.md", null, "Four");
        connect(drive.url(), MockDrive.CREDENTIAL);
        follow(drive.source());
        assertThat(sync())
                .containsExactlyInAnyOrder("created s/Plans/a", "created s/b", "created s/c", "created s/Minutes");

        drive.downloads.clear();
        drive.put("d", "Roadmaps", null, null);
        drive.put("b", "b.md", null, "Two, anew");
        drive.delete("c");
        drive.failing = true;
        assertThat(endOfSync(Map.of()).get("error").asText()).contains("HTTP 403");
        assertThat(names()).hasSize(4);
        drive.failing = false;
        assertThat(sync()).containsExactlyInAnyOrder("updated s/Roadmaps/a", "updated s/b", "archived s/c");

        drive.delete("a");
        drive.put("f", "f.md", "d", "Five");
        drive.expireCursors();
        assertThat(sync()).containsExactlyInAnyOrder("created s/Roadmaps/f", "archived s/Roadmaps/a");
        assertThat(drive.downloads).containsExactly("b", "f");
        assertThat(owner.get("/folders/F/sources").at("/results/0").has("synced_at"))
                .isTrue();
    }

    @Test
    void aSourceTakesOnlyAnAccountThatItsAuthorMayRead() throws IOException {
        try (MockDrive drive = new GoogleDrive()) {
            connect(drive.url(), MockDrive.CREDENTIAL);

            assertThat(owner.member().refusal(manifest(drive.source())))
                    .contains("/folders/0/sources/0/google_drive/account");
        }
    }

    private void connect(String url, String credential) {
        owner.apply("""
                {"accounts": [{"name": "Drive", "type": "http", "url": "%s", "headers": {"Authorization": "%s"}}]}
                """.formatted(url, credential));
    }

    private static String manifest(String source) {
        return "{\"folders\": [{\"name\": \"F\", \"sources\": [{\"name\": \"s\", %s}]}]}".formatted(source);
    }

    private void follow(String source) {
        owner.apply(manifest(source));
    }

    private JsonNode endOfSync(Map<String, ?> options) {
        String id = owner.api()
                .body(options)
                .post("/folders/F/syncs")
                .then()
                .statusCode(202)
                .extract()
                .path("results[0].import_id");
        eventually(() -> assertThat(owner.get("/folders/F/imports/" + id).has("finished_at"))
                .isTrue());
        return owner.get("/folders/F/imports/" + id);
    }

    /** The changes of a sync in which nothing fails. */
    private List<String> sync() {
        JsonNode ended = endOfSync(Map.of());
        assertThat(ended.get("status").asText() + ended.get("failures"))
                .as(ended.toString())
                .isEqualTo("done[]");
        return ended.path("changes")
                .valueStream()
                .map(change -> change.get("outcome").asText() + " "
                        + change.get("name").asText())
                .toList();
    }

    private List<String> names() {
        return owner.api().get("/folders/F/documents").path("results.name");
    }

    private JsonNode document(String name) {
        return owner.call("memories_get", "folder", "F", "name", name).value();
    }
}
