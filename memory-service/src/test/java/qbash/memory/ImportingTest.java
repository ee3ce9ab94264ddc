package qbash.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static qbash.testing.Eventually.eventually;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.contracts.error.ErrorCode;
import qbash.runtime.storage.Sql;

@QuarkusTest
@QuarkusTestResource(MemoryServers.class)
class ImportingTest {
    private static final Map<String, Object> ARCHIVING = Map.of("archive_missing", true);
    private static final String NAMING = "---\nqbash: {name: 'Q: why?'}\n---\n";
    private static final String BROKEN = "---\nqbash: {name: [\n---\n";

    private final TestFolder folder = new TestFolder();

    @Inject
    Sql sql;

    @Test
    void anUnchangedFileLeavesAnEditAndItsMetadata() {
        Map<String, String> files = Map.of("a.md", "---\nteam: ops\n---\nFile", "b.txt", "File", "c.md", "File");
        assertThat(changes(importing(files))).containsExactly("created a", "created b.txt", "created c");
        edit("a", Map.of("content", "Edited", "metadata", Map.of("team", "ops", "read", true)));
        edit("b.txt", Map.of("content", "Edited"));
        folder.call("archive", Map.of("memory_id", id("c")));

        JsonNode again = importing(files);

        assertThat(changes(again)).containsExactly("kept a", "kept b.txt", "kept c");
        assertThat(again.get("kept").asInt()).isEqualTo(3);
        assertThat(document("a").get("metadata")).isEqualTo(json("{\"team\": \"ops\", \"read\": true}"));
        assertThat(List.of(content("a"), content("b.txt"))).containsOnly("Edited");
        assertThat(document("c").get("archived").asBoolean()).isTrue();
    }

    @Test
    void changesThatDoNotMeetAreMerged() {
        importing(Map.of("a.md", "---\nteam: ops\nold: 1\n---\nOne", "b.md", "One"));
        edit("a", Map.of("name", "Renamed", "merge", true, "metadata", Map.of("read", true)));
        edit("b", Map.of("content", "Edited"));

        JsonNode again =
                importing(Map.of("a.md", "---\nteam: dev\n---\nTwo", "b.md", "---\nnew: 1\n---\nOne"), ARCHIVING);

        assertThat(changes(again)).containsExactly("updated Renamed", "updated b");
        assertThat(document("Renamed").get("metadata")).isEqualTo(json("{\"team\": \"dev\", \"read\": true}"));
        assertThat(List.of(content("Renamed"), content("b"))).containsExactly("Two", "Edited");
        assertThat(changes(importing(Map.of("a.md", "Three", "b.md", "Two"))))
                .containsExactly("updated Renamed", "conflict b");
        assertThat(document("Renamed").get("metadata")).hasToString("{\"read\":true}");
    }

    @Test
    void aConflictStaysUntilTheFileIsChosen() {
        importing(Map.of("edited.md", "One", "tagged.md", "---\nteam: ops\n---\n"));
        edit("edited", Map.of("content", "Mine"));
        edit("tagged", Map.of("metadata", Map.of("team", "mine", "read", true)));
        folder.store("written", "Mine");
        Map<String, String> files =
                Map.of("edited.md", "Two", "tagged.md", "---\nteam: dev\n---\n", "written.md", "Two");

        assertThat(changes(importing(files))).containsExactly("conflict edited", "conflict tagged", "conflict written");
        assertThat(List.of(content("edited"), content("written"))).containsOnly("Mine");
        assertThat(changes(importing(files, Map.of("overwrite", List.of("written")))))
                .containsExactly("conflict edited", "conflict tagged", "updated written");
        assertThat(changes(importing(files, Map.of("overwrite_all", true))))
                .containsExactly("updated edited", "updated tagged");

        assertThat(List.of(content("edited"), content("written"))).containsOnly("Two");
        assertThat(document("tagged").get("metadata")).isEqualTo(json("{\"team\": \"dev\", \"read\": true}"));
    }

    @Test
    void archivingMostOfAFolderHasToBeConfirmed() {
        Map<String, String> right = Map.of("a.md", "A", "b.md", "B", "c.md", "C");
        Map<String, String> wrong = Map.of("a.md", "Another", "x.md", "X");
        importing(right);

        JsonNode refused = importing(wrong, ARCHIVING);

        assertThat(refused.get("status").asText()).isEqualTo("failed");
        assertThat(refused.get("would_archive").asInt()).isEqualTo(2);
        assertThat(changes(refused)).containsExactly("would_archive b", "would_archive c");
        assertThat(changes(importing(wrong, Map.of("archive_missing", true, "dry_run", true))))
                .containsExactly("updated a", "created x", "archived b", "archived c");
        assertThat(folder.names("list_all", Map.of())).containsExactly("a", "b", "c");
        assertThat(content("a")).isEqualTo("A");

        assertThat(changes(importing(wrong, Map.of("archive_missing", true, "max_archived", 2))))
                .containsExactly("updated a", "created x", "archived b", "archived c");
        assertThat(changes(importing(right, ARCHIVING)))
                .containsExactly("updated a", "updated b", "updated c", "archived x");
    }

    @Test
    void anEditedDocumentOutlivesItsFile() {
        importing(Map.of("a.md", "A", "b.md", "B"));
        edit("b", Map.of("content", "Mine"));

        assertThat(changes(importing(Map.of("a.md", "A"), ARCHIVING))).containsExactly("conflict b");
        assertThat(changes(importing(Map.of("a.md", "A"), Map.of("archive_missing", true, "overwrite_all", true))))
                .containsExactly("archived b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"why.md", "moved.md"})
    void aFileThatFailsKeepsTheDocumentThatItsFrontMatterNamed(String path) {
        importing(Map.of("why.md", NAMING, "a.md", "A", "b.md", "B", "gone.md", "Gone"));
        Map<String, String> files = Map.of(path, BROKEN, "a.md", "A", "b.md", "B");

        assertThat(importing(files, ARCHIVING).get("failed").asInt()).isOne();
        importing(files, Map.of("archive_missing", true, "overwrite_all", true));

        assertThat(folder.names("list_all", Map.of())).containsExactlyInAnyOrder("Q: why?", "a", "b");
    }

    @Test
    void aFileThatEqualsWhatSomeoneWroteDoesNotTakeItOver() {
        folder.store("mine", "Text");
        importing(Map.of("a.md", "A", "mine.md", "Text"));

        assertThat(changes(importing(Map.of("a.md", "A"), ARCHIVING))).isEmpty();
        assertThat(changes(importing(Map.of("mine.md", "Other")))).containsExactly("conflict mine");
    }

    @Test
    void documentsOfTheLastReleaseAreMergedAndKeptToo() {
        importing(Map.of("a.md", "---\nteam: ops\n---\nOne", "b.md", "One", "why.md", NAMING));
        sql.update(
                "update imported set path = null, metadata = null where organization_id = ?1",
                folder.caller().organizationId());
        edit("a", Map.of("merge", true, "metadata", Map.of("read", true)));
        edit("b", Map.of("content", "Mine"));

        JsonNode again = importing(Map.of("a.md", "Two", "b.md", "One", "why.md", BROKEN), ARCHIVING);

        assertThat(changes(again)).containsExactly("updated a", "kept b", "kept Q: why?");
        assertThat(document("a").get("metadata")).hasToString("{\"read\":true}");
    }

    @Test
    void everyChangeIsNamedUntilItsDocumentIsDeleted() {
        Map<String, String> files =
                IntStream.range(0, 502).boxed().collect(Collectors.toMap(n -> n + ".md", _ -> "Text"));
        String importId = importing(files).get("import_id").asText();
        folder.call("delete", Map.of("memory_id", id("7")));

        JsonNode first = folder.call("get_import", Map.of("import_id", importId));
        JsonNode second = folder.call("get_import", Map.of("import_id", importId, "cursor", first.get("cursor")));

        assertThat(Stream.concat(changes(first).stream(), changes(second).stream()))
                .hasSize(501)
                .doesNotHaveDuplicates()
                .doesNotContain("created 7");
        assertThat(second.has("cursor")).isFalse();
    }

    @Test
    void anImportWaitsOutWhatGoesWrongInAnotherService() {
        Map<String, String> file =
                FakeUploads.zip(Map.of("a.md", "A"), ErrorCode.UNAVAILABLE, ErrorCode.INTERNAL, ErrorCode.RATE_LIMITED);
        String importId =
                folder.call("import", Map.of("file", file)).get("import_id").asText();

        assertThat(changes(ended(importId))).containsExactly("created a");
    }

    @Test
    void aZipThatIsDamagedOrHasNothingToImportArchivesNothing() {
        assertThat(importing(Map.of("a.md", "A"), ARCHIVING).get("created").asInt())
                .isOne();
        Map<String, ?> damaged = Map.of("file", FakeUploads.upload("PK".getBytes(UTF_8)), "archive_missing", true);

        assertThat(ended(folder.call("import", damaged).get("import_id").asText())
                        .get("error")
                        .asText())
                .contains("damaged");
        assertThat(importing(Map.of("a.png", "A"), ARCHIVING).get("error").asText())
                .contains("nothing was changed");
        assertThat(folder.names("list_all", Map.of())).containsExactly("a");
    }

    @Test
    void anImportArchivesOnlyWhatCameWithItsOwnPrefix() {
        Map<String, String> files = Map.of("repo-main/a.md", "A");

        importing(files, Map.of("archive_missing", true, "strip_components", 1, "prefix", "wiki/"));
        importing(files, Map.of("archive_missing", true, "strip_components", 1));

        assertThat(folder.names("list_all", Map.of())).containsExactlyInAnyOrder("a", "wiki/a");
    }

    @Test
    void dataAndCodeAreImportedAndWhatIsSkippedIsNamed() {
        JsonNode ended = importing(
                Map.of("a.csv", "a,b", "b.json", "{}", "c.py", "pass", "d.png", "", ".git/x.md", "", ".git/y.md", ""));

        assertThat(changes(ended))
                .containsExactlyInAnyOrder(
                        "created a.csv", "created b.json", "created c.py", "skipped d.png", "skipped .git");
    }

    @Test
    void frontMatterThatIsNoYamlIsKeptAsTextWithAWarning() {
        JsonNode ended = importing(Map.of("a.md", "---\ntitle: Plan: the second try\n---\nText"));

        assertThat(ended.at("/warnings/0/warning").asText()).contains("line 2");
        assertThat(folder.names("search", Map.of("query", "second try"))).containsExactly("a");
    }

    @Test
    void whatNotepadSavesAsUtf16IsItsUtf8Twin() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("a.txt"));
            zip.write("\uFEFFGrüße\r\n".getBytes(StandardCharsets.UTF_16LE));
        }

        ended(folder.call("import", Map.of("file", FakeUploads.upload(bytes.toByteArray())))
                .get("import_id")
                .asText());

        assertThat(content("a.txt")).isEqualTo("Grüße\n");
    }

    private JsonNode importing(Map<String, String> files) {
        return importing(files, Map.of());
    }

    private JsonNode importing(Map<String, String> files, Map<String, ?> options) {
        Map<String, Object> request = new HashMap<>(options);
        request.put("file", FakeUploads.zip(files));
        return ended(folder.call("import", request).get("import_id").asText());
    }

    private JsonNode ended(String importId) {
        Supplier<JsonNode> state = () -> folder.call("get_import", Map.of("import_id", importId));
        eventually(() -> assertThat(state.get().has("finished_at")).isTrue());
        return state.get();
    }

    private static List<String> changes(JsonNode ended) {
        return ended.path("changes")
                .valueStream()
                .map(change -> change.get("outcome").asText() + " "
                        + change.get("name").asText())
                .toList();
    }

    private void edit(String name, Map<String, ?> changes) {
        Map<String, Object> arguments = new HashMap<>(changes);
        arguments.put("memory_id", id(name));
        folder.call("update", arguments);
    }

    private JsonNode document(String name) {
        return folder.call("get", Map.of("name", name));
    }

    private String id(String name) {
        return document(name).get("memory_id").asText();
    }

    private String content(String name) {
        return document(name).get("content").asText();
    }
}
