package qbash.memory.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static qbash.testing.Literals.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.memory.FileKind;
import qbash.memory.document.DocumentState;

class MarkdownFileTest {
    @Test
    void leadingZerosAreKept() throws IOException {
        assertThat(MarkdownFile.read("---\nzip: 01234\ncount: 0\n---\n")
                        .metadata()
                        .json())
                .isEqualTo("{\"zip\":\"01234\",\"count\":0}");
    }

    private static final List<String> PIECES = List.of(
            "---",
            "\n",
            "\r\n",
            "\r",
            "...",
            "\uFEFF",
            "a",
            "A",
            " ",
            "/",
            ".",
            ".md",
            ":",
            "#",
            "é",
            "e\u0301",
            "🎉",
            "con",
            "qbash",
            "no",
            "1",
            "\\",
            "\u0085",
            "long".repeat(30));

    private final Random random = new Random(5);

    @Test
    void anyDocumentComesBackFromItsFileUnchanged() throws IOException {
        FileNames names = new FileNames();
        Set<String> given = new HashSet<>();
        Set<String> paths = new HashSet<>();
        for (int round = 0; round < 3_000; round++) {
            ObjectNode metadata = Json.object();
            random.ints(random.nextInt(3)).forEach(_ -> metadata.set(text(), value()));
            DocumentState state = new DocumentState(text(), text(), new JsonText(Json.text(metadata)), false);
            if (state.name().isBlank() || !given.add(state.name())) {
                continue;
            }

            String path = names.pathFor(state.name());
            String file = MarkdownFile.write(state, !FileNames.nameOf(path).equals(state.name()));
            ParsedFile read = MarkdownFile.read(file.replaceFirst("^\uFEFF", ""));

            assertThat(requireNonNullElse(read.name(), FileNames.nameOf(path)))
                    .as(file)
                    .isEqualTo(state.name());
            assertThat(read.content()).as(file).isEqualTo(state.content());
            assertThat(Json.canonical(DocumentState.tree(read.metadata())))
                    .as(file)
                    .isEqualTo(Json.canonical(metadata));
            assertThat(paths.add(path.toLowerCase(Locale.ROOT))).as(path).isTrue();
            assertThat(path.split("/", -1))
                    .noneMatch(segment ->
                            segment.isEmpty() || FileKind.isHidden(segment) || segment.getBytes(UTF_8).length > 255);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void frontMatterBecomesMetadataWhateverTheLineEnds(String end) throws IOException {
        ParsedFile parsed = MarkdownFile.read(
                "--- \ntitle: Plan\ndue: 2026-01-02\ntags: [a, no]\nrate: 1.50\n---\n# Plan\n---\n".replace("\n", end));

        assertThat(parsed.metadata().json())
                .isEqualTo("{\"title\":\"Plan\",\"due\":\"2026-01-02\",\"tags\":[\"a\",\"no\"],\"rate\":1.50}");
        assertThat(parsed.content()).isEqualTo("# Plan\n---\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"---\nJust prose.\n---\nMore.", "---\ntitle: never closed\n", "Text\n---\na: 1\n---\n"})
    void otherRulesAreContent(String file) throws IOException {
        assertThat(MarkdownFile.read(file)).isEqualTo(new ParsedFile(null, file, DocumentState.NO_METADATA));
    }

    @Test
    void faultyFrontMatterStaysInTheTextWithAWarning() throws IOException {
        String file = "---\na: 1\ntitle: Plan: two\n---\n";

        assertThat(MarkdownFile.read(file).content()).isEqualTo(file);
        assertThat(MarkdownFile.read(file).warning()).contains("line 3:");
        assertThat(MarkdownFile.read("---\na: " + "[".repeat(50_000) + "\n---\n")
                        .warning())
                .contains("not valid YAML");
        assertThatThrownBy(() -> MarkdownFile.read(file.replace("a: 1", "qbash: {name: x}")))
                .hasMessageStartingWith("front matter:3:");
    }

    @Test
    void aliasesCannotMakeASmallFileHuge() throws IOException {
        String file = "---\na: &x %s\nb: [%s]\n---\n".formatted("x".repeat(100_000), "*x, ".repeat(20_000));

        assertThat(MarkdownFile.read(file).warning()).contains("characters");
    }

    @Test
    void directoriesThatDifferOnlyInCaseGetOneSpelling() {
        FileNames names = new FileNames();

        assertThat(Stream.of("Ops/x/a", "ops/X/b").map(names::pathFor)).containsExactly("Ops/x/a.md", "Ops/x/b.md");
    }

    private String text() {
        return random.ints(random.nextInt(5), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private JsonNode value() {
        return switch (random.nextInt(4)) {
            case 0 -> json("[1.50, -2, 1E+30, true, null, {}]");
            case 1 -> Json.object().put("name", text());
            default -> Json.tree(text());
        };
    }
}
