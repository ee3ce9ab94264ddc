package qbash.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import qbash.deploy.Part;

/** Files and pages into folders, and out again. */
class ImportsTest {
    private final Installation qbash = SharedInstallation.get();
    private final String folder = new Scenario("").apply();

    @TempDir
    Path work;

    @Test
    void aFolderFollowsADirectory() throws IOException {
        write("guide/setup.md", "\uFEFF---\r\ntags: [ops]\r\n---\r\n# Setup\r\n".getBytes(UTF_8));
        write("old.txt", "Old".getBytes(UTF_8));
        write("notes.txt", "Notes".getBytes(UTF_8));
        write(
                "page.html",
                "<title>Café</title><nav>Menu</nav><h2>Hours</h2><p>Nine <b>sharp</b>, R&amp;D_1<script>x()</script>"
                        .getBytes(UTF_8));
        write("paper.pdf", SampleFiles.PDF.getBytes(UTF_8));
        write("letter.docx", SampleFiles.wordDocument());
        write("logo.png", new byte[1]);
        write(".git/description.txt", new byte[0]);
        Files.createSymbolicLink(
                work.resolve("repo/link.txt"), Files.writeString(work.resolve("private.txt"), "private"));
        qbash.admin()
                .api()
                .body(Map.of("name", "by hand", "content", "Mine"))
                .post(documents(folder))
                .then()
                .statusCode(201);

        assertThat(importing(folder, work.resolve("repo")).succeeded().out())
                .isEqualTo("6 created, 0 updated, 0 unchanged, 0 archived, 2 skipped, 0 failed");
        assertThat(contents(folder))
                .isEqualTo(Map.of(
                        "by hand", "{} Mine",
                        "guide/setup", "{\"tags\":[\"ops\"]} # Setup\n",
                        "old.txt", "{} Old",
                        "notes.txt", "{} Notes",
                        "page.html", "{} # Café\n\n## Hours\n\nNine **sharp**, R&D_1",
                        "paper.pdf", "{} In a PDF",
                        "letter.docx", "{} In Word, é"));

        write("guide/setup.md", "# Setup, anew".getBytes(UTF_8));
        write("notes.txt", "Grüße".getBytes(StandardCharsets.ISO_8859_1));
        Files.delete(work.resolve("repo/old.txt"));
        Program.Result again = importing(folder, work.resolve("repo"), "--archive-missing");

        assertThat(again.status()).isOne();
        assertThat(again.out()).isEqualTo("0 created, 1 updated, 3 unchanged, 1 archived, 2 skipped, 1 failed");
        assertThat(again.err())
                .contains(
                        "notes.txt: The file is not UTF-8", "skipped: logo.png", "skipped: .git", "skipped: link.txt");
        assertThat(contents(folder))
                .containsEntry("guide/setup", "{} # Setup, anew")
                .containsKeys("by hand", "notes.txt")
                .doesNotContainKey("old.txt");
    }

    @Test
    void theCommandNamesConflictsAndAsksBeforeArchivingMostOfAFolder() throws IOException {
        write("a.md", "File".getBytes(UTF_8));
        write("b.md", "File".getBytes(UTF_8));
        qbash.admin()
                .api()
                .body(Map.of("name", "a", "content", "Mine"))
                .post(documents(folder))
                .then()
                .statusCode(201);
        Path wrong = Files.createDirectory(work.resolve("wrong"));
        Files.writeString(wrong.resolve("x.md"), "Other");

        Program.Result first = importing(folder, work.resolve("repo"));
        assertThat(first.status()).isOne();
        assertThat(first.out()).endsWith("0 failed, 1 in conflict");
        assertThat(first.err())
                .contains("conflict: a (It did not come from this file", "created: b", "--overwrite NAME");
        assertThat(importing(folder, work.resolve("repo"), "--overwrite", "a")
                        .succeeded()
                        .err())
                .contains("updated: a");

        assertThat(importing(folder, wrong, "--archive-missing", "--dry-run")
                        .succeeded()
                        .err())
                .contains("A real import asks", "--max-archived 2");
        Program.Result refused = importing(folder, wrong, "--archive-missing");
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("would archive: a", "would archive: b", "--max-archived 2");
        assertThat(contents(folder)).isEqualTo(Map.of("a", "{} File", "b", "{} File"));
        importing(folder, wrong, "--archive-missing", "--max-archived", "2").succeeded();
        assertThat(contents(folder)).containsOnlyKeys("x");
    }

    @Test
    void anExportImportsAgainUnchanged() {
        Map.of("Plan", "# Plan", "plan", "---\na: 1\n---\n", "../a/b: c?.md", "one\r\ntwo", ".hidden", "")
                .forEach((name, content) -> qbash.admin()
                        .api()
                        .body(Map.of("name", name, "content", content, "metadata", Map.of("of", name)))
                        .post(documents(folder))
                        .then()
                        .statusCode(201));
        Path out = work.resolve("out");
        String copy = new Scenario("").apply();

        qbash.qbash("folder", "export", folder, out.toString()).succeeded();

        assertThat(out.resolve("Plan.md")).hasContent("---\nof: Plan\n---\n# Plan");
        assertThat(importing(folder, out).succeeded().out()).startsWith("0 created, 0 updated, 4 unchanged");
        importing(copy, out).succeeded();
        assertThat(contents(copy)).isEqualTo(contents(folder));
    }

    @Test
    void aWebPageComesThroughTheOutboundGuard() throws IOException {
        try (Website site = new Website()) {
            site.serve(
                    "/docs/page",
                    "text/html; charset=iso-8859-1",
                    "<header>Logo</header><main><h1>Grüße</h1><a href='more'>More</a></main>"
                            .getBytes(StandardCharsets.ISO_8859_1));
            site.redirect("/short", "/docs/page");
            site.redirect("/inward", qbash.url() + "/api/v1/openapi.json");

            assertThat(ended(start(Map.of("url", site.url("/short"), "name", "Page")))
                            .get("created")
                            .asInt())
                    .isOne();

            assertThat(contents(folder))
                    .containsEntry(
                            "Page",
                            "{\"url\":\"%s\"} # Grüße\n\n[More](%s)"
                                    .formatted(site.url("/docs/page"), site.url("/docs/more")));
            site.serve("/notes.md", "text/markdown", "---\nqbash: {name: Page}\n---\nMine".getBytes(UTF_8));
            ended(start(Map.of("url", site.url("/notes.md"))));
            assertThat(contents(folder))
                    .hasSize(2)
                    .containsValue("{\"url\":\"%s\"} Mine".formatted(site.url("/notes.md")));
            assertThat(ended(start(Map.of("url", site.url("/inward"))))
                            .get("error")
                            .asText())
                    .contains("may not be called");
            assertThat(ended(start(Map.of("url", site.url("/404"))))
                            .get("error")
                            .asText())
                    .contains("HTTP 404");
        }
    }

    @Test
    void anImportAndItsEmbeddingGoOnAfterACrash() throws IOException {
        qbash.admin()
                .api()
                .body(Map.of("searchable_by_ai", true))
                .patch("/folders/" + folder)
                .then()
                .statusCode(200);
        String id = start(zipOf(400, "md"));
        eventually(() -> assertThat(qbash.admin()
                        .get("/folders/%s/imports/%s".formatted(folder, id))
                        .get("done")
                        .asInt())
                .isPositive());

        qbash.kill(Part.MEMORY);
        qbash.stores()
                .sql(
                        Part.MEMORY,
                        "with freed as (update embedding set leased_until = null where model is null) update import set leased_until = null where id = '%s'"
                                .formatted(id));
        qbash.up();

        assertThat(ended(id).get("created").asInt()).isEqualTo(400);
        eventually(() -> assertThat(qbash.admin().get("/folders/%s/status".formatted(folder)))
                .isEqualTo(json("{\"documents\": 400, \"indexing\": 0}")));
    }

    @Test
    void anImportGoesOnAsSoonAsItsServiceIsBack() throws IOException {
        CompletableFuture<Void> asked = new CompletableFuture<>();
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        try (Website site = new Website()) {
            site.serve("/slow.md", "text/markdown", "Text".getBytes(UTF_8), () -> {
                asked.complete(null);
                stopped.join();
            });
            String id = start(Map.of("url", site.url("/slow.md")));
            try {
                eventually(() -> assertThat(asked).isDone());
                qbash.deployment.stop(Part.MEMORY);
                qbash.stores()
                        .sql(
                                Part.MEMORY,
                                "update import set id = id where id = '%s' and status = 'QUEUED'".formatted(id));
            } finally {
                stopped.complete(null);
                qbash.up();
            }

            assertThat(ended(id).get("created").asInt()).isOne();
        }
    }

    private Map<String, ?> zipOf(int files, String ending) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int number = 0; number < files; number++) {
                zip.putNextEntry(new ZipEntry("repo-main/" + number + "." + ending));
                zip.write(("Note " + number).getBytes(UTF_8));
            }
        }
        return Map.of(
                "file",
                Map.of("file_id", qbash.admin().upload("repo.zip", bytes.toByteArray())),
                "strip_components",
                1,
                "archive_missing",
                true);
    }

    private String start(Map<String, ?> request) {
        return qbash.admin()
                .api()
                .body(request)
                .post("/folders/{folder}/imports", folder)
                .then()
                .statusCode(202)
                .extract()
                .path("import_id");
    }

    private JsonNode ended(String id) {
        String path = "/folders/%s/imports/%s".formatted(folder, id);
        eventually(() -> assertThat(qbash.admin().get(path).has("finished_at")).isTrue());
        return qbash.admin().get(path);
    }

    private Program.Result importing(String into, Path source, String... options) {
        return qbash.qbash(Stream.concat(Stream.of("folder", "import", into, source.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    private void write(String path, byte[] content) throws IOException {
        Path file = work.resolve("repo").resolve(path);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }

    /** By name, each document's metadata and content. */
    private Map<String, String> contents(String of) {
        return qbash.admin()
                .get(documents(of))
                .get("results")
                .valueStream()
                .map(listed -> qbash.admin()
                        .get(documents(of) + "/" + listed.get("memory_id").asText()))
                .collect(Collectors.toMap(
                        document -> document.get("name").asText(),
                        document -> document.get("metadata") + " "
                                + document.get("content").asText()));
    }

    private static String documents(String of) {
        return "/folders/" + of + "/documents";
    }
}
