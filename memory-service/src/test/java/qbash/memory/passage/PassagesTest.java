package qbash.memory.passage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import qbash.contracts.text.StoredText;

class PassagesTest {
    private static final List<String> PIECES = List.of(
            "# Title\n",
            "\n### Deep ###\n",
            "word ",
            "A sentence ends. ",
            "\n",
            "\r\n\r\n",
            "```\n",
            "- item ",
            "東京。",
            "🎉".repeat(400),
            "long ".repeat(150),
            "---\n",
            "[a]: b\n",
            "\t");

    @Test
    void passagesFollowHeadingsButNotThoseInCode() {
        String content =
                "Intro.\n\n# Guide\n## Install\n```sh\n# not a heading\n```\n\nUse\n---\nRun it.\n# Other #\nText.";

        assertThat(PassageCutter.cut("", content))
                .containsExactly(
                        new Passage("", "Intro."),
                        new Passage("Guide > Install", "# Guide\n## Install\n```sh\n# not a heading\n```"),
                        new Passage("Guide > Use", "Use\n---\nRun it."),
                        new Passage("Other", "# Other #\nText."));
    }

    @Test
    void anyTextIsCutIntoSmallPassagesThatLoseNothing() {
        Random random = new Random(3);
        for (int round = 0; round < 300; round++) {
            String content = random.ints(round == 0 ? 5_000 : random.nextInt(60), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());

            List<Passage> passages = PassageCutter.cut("", content);

            assertThat(passages.stream()
                            .map(Passage::text)
                            .collect(Collectors.joining())
                            .replaceAll("\\s", ""))
                    .isEqualTo(content.replaceAll("\\s", ""));
            assertThat(passages)
                    .allMatch(passage -> passage.text().getBytes(UTF_8).length <= PassageCutter.MAX_BYTES
                            && StoredText.isStorable(passage.text()));
            int[] points = content.codePoints().toArray();
            assertThat(Proposition.bySentence(content))
                    .allMatch(found ->
                            new String(points, found.start(), found.end() - found.start()).equals(found.text()));
        }
    }

    @Test
    void aSegmentIsCutAgainUnderItsHeadingsAndInsideItsCode() {
        String content = "# Guide\n## Log\n```\n" + "a line of output\n".repeat(2_000);
        Segment last = Segment.cut("", 0, "", content, content.length()).getLast();
        String added = "# no heading\n```\n## Next\nText";

        List<Segment> again = Segment.cut("", last.position(), last.context(), last.text() + added, content.length());

        assertThat(again.getFirst().position()).isEqualTo(last.position()).isPositive();
        assertThat(again.stream().map(Segment::text).collect(Collectors.joining()))
                .isEqualTo(last.text() + added);
        assertThat(again.stream()
                        .flatMap(segment -> segment.passages().stream())
                        .map(Passage::heading)
                        .distinct())
                .containsExactly("Guide > Log", "Guide > Next");
    }

    @Test
    void aDocumentOfTinySectionsHasABoundedNumberOfPassages() {
        assertThat(PassageCutter.cut("", "# a\nb\n".repeat(100_000))).hasSizeLessThan(2 * PassageCutter.MAX_SECTIONS);
    }

    @Test
    void propositionsAreSentencesAndItems() {
        String content =
                "# Notes\n\n🎉 Mr. Smith pays 1.5 euros\neach month. Is it due?\n\n- First item\n- Second item\n\n```\ncode. More.\n```\n今日は晴れ。明日は雨。";

        assertThat(Proposition.bySentence(content).map(Proposition::text))
                .containsExactly(
                        "🎉 Mr. Smith pays 1.5 euros\neach month.",
                        "Is it due?",
                        "First item",
                        "Second item",
                        "今日は晴れ。",
                        "明日は雨。");
    }

    @Test
    void eachPassageOfATableHasItsHeader() {
        assertThat(PassageCutter.cut("prices.csv", "item,price\n" + "bolt,3\n".repeat(2_000)))
                .hasSizeGreaterThan(5)
                .allMatch(passage -> passage.text().startsWith("item,price\nbolt,3"));
        assertThat(PassageCutter.cut("prices.xlsx", "| item | price |\n|---|---|\n" + "| bolt | 3 |\n".repeat(2_000)))
                .hasSizeGreaterThan(5)
                .allMatch(passage -> passage.text().startsWith("| item | price |\n|---|---|\n| bolt"));
    }
}
