package qbash.memory.passage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import qbash.contracts.text.StoredText;

/** Cuts a document at its headings, and a long section between paragraphs, sentences or words. A table is cut between rows, and each part gets its header. */
public final class PassageCutter {
    /** About the 256 tokens that small models read. Bytes follow tokens across scripts better than characters do. */
    static final int MAX_BYTES = 1_200;

    /** In a document with more sections than this, short ones are joined. */
    static final int MAX_SECTIONS = 5_000;

    private static final int MAX_TITLE_BYTES = 120;

    /** The best first. */
    private static final List<Pattern> BREAKS = Stream.of("\\n\\s*\\n", "[.!?]\\s|[。！？]", "\\n", "\\s")
            .map(Pattern::compile)
            .toList();

    private static final Pattern ROW_END = Pattern.compile("\\n");
    private static final Pattern FENCE = Pattern.compile("\\s*+(`{3,100}|~{3,100})");

    /** A passage, which may be blank, with its length before it was stripped and its {@link Segment#context}. */
    record Piece(Passage passage, int length, String context) {}

    private final String content;
    private final int minSectionLength;
    private final List<Piece> pieces = new ArrayList<>();
    private final NavigableMap<Integer, String> titles = new TreeMap<>();
    private final NavigableMap<Integer, Block> codeBlocks = new TreeMap<>();
    private final NavigableMap<Integer, Table> tables = new TreeMap<>();
    private int sectionStart;
    private boolean hasBody;

    private PassageCutter(String context, String text, int documentLength) {
        this.content = context.isEmpty() ? text : context + text;
        this.sectionStart = context.length();
        this.minSectionLength = documentLength / MAX_SECTIONS;
    }

    /** Together they hold all of the content but white space. An empty document has one, so that its name is found. */
    public static List<Passage> cut(String name, String content) {
        List<Passage> passages = passagesOf(pieces(name, "", content, content.length()));
        return passages.isEmpty() ? List.of(Passage.EMPTY) : passages;
    }

    /** Of the text with which a document ends. */
    static List<Piece> pieces(String name, String context, String text, int documentLength) {
        PassageCutter cutter = new PassageCutter(context, text, documentLength);
        Table.ofFile(name, cutter.content)
                .ifPresentOrElse(
                        table -> cutter.tables.put(0, table),
                        () -> Block.in(cutter.content).forEach(cutter::read));
        cutter.endSection(cutter.content.length());
        return cutter.pieces;
    }

    static List<Passage> passagesOf(List<Piece> pieces) {
        return pieces.stream()
                .map(Piece::passage)
                .filter(passage -> !passage.text().isEmpty())
                .toList();
    }

    private void read(Block block) {
        if (block.level() == 0) {
            hasBody = true;
            if (!block.prose()) {
                codeBlocks.put(block.start(), block);
            } else {
                Optional.ofNullable(tables.lastEntry())
                        .flatMap(last -> last.getValue().continuedBy(block))
                        .or(() -> Table.ofParagraph(content, block))
                        .ifPresent(table -> tables.put(table.start(), table));
            }
            return;
        }
        if (hasBody && block.start() - sectionStart >= minSectionLength) {
            endSection(block.start());
        }
        titles.tailMap(block.level()).clear();
        titles.put(block.level(), title(block));
    }

    private String title(Block heading) {
        String line = content.substring(heading.start(), heading.end())
                .lines()
                .findFirst()
                .orElse("");
        return StoredText.clean(line, MAX_TITLE_BYTES).replaceAll("^[#\\s]+|\\s[#\\s]*$", "");
    }

    private void endSection(int end) {
        String heading = String.join(" > ", titles.values());
        String headings = titles.entrySet().stream()
                .map(title -> "#".repeat(title.getKey()) + " " + title.getValue() + "\n")
                .collect(Collectors.joining());
        while (sectionStart < end) {
            String header = headerAt(sectionStart);
            int cut = nextCut(sectionStart, end, MAX_BYTES - Math.min(header.getBytes(UTF_8).length, MAX_BYTES / 2));
            String text = content.substring(sectionStart, cut).strip();
            Passage passage = text.isEmpty()
                    ? Passage.EMPTY
                    : new Passage(heading, header + text, header.codePointCount(0, header.length()));
            pieces.add(new Piece(passage, cut - sectionStart, headings + openFence(sectionStart) + header));
            sectionStart = cut;
        }
        codeBlocks.clear();
        tables.clear();
        hasBody = false;
    }

    private String headerAt(int position) {
        Map.Entry<Integer, Table> before = tables.floorEntry(position);
        return before != null && before.getValue().hasRowAt(position)
                ? before.getValue().header()
                : "";
    }

    /** The line that opens the fenced code which this position is in, if it is. */
    private String openFence(int position) {
        Map.Entry<Integer, Block> before = codeBlocks.lowerEntry(position);
        if (before == null || before.getValue().end() <= position) {
            return "";
        }
        Matcher fence = FENCE.matcher(content).region(before.getKey(), position);
        return fence.lookingAt() ? fence.group(1) + "\n" : "";
    }

    private int nextCut(int start, int end, int maxBytes) {
        int limit = reach(start, end, maxBytes);
        if (limit == end) {
            return end;
        }
        // A few last words by themselves would mean little.
        if (end - limit < (limit - start) / 4) {
            limit = content.offsetByCodePoints(start, content.codePointCount(start, limit) * 3 / 4);
        }
        for (Pattern kind : headerAt(limit).isEmpty() ? BREAKS : List.of(ROW_END, BREAKS.getLast())) {
            OptionalInt last = kind.matcher(content)
                    .region((start + limit) / 2, limit)
                    .results()
                    .mapToInt(MatchResult::end)
                    .max();
            if (last.isPresent()) {
                return last.getAsInt();
            }
        }
        return limit;
    }

    /** How far one passage can go. */
    private int reach(int start, int end, int maxBytes) {
        CharBuffer rest = CharBuffer.wrap(content, start, end);
        var _ = UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(maxBytes), true);
        return rest.position();
    }
}
