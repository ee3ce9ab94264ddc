package qbash.memory.passage;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rows under a header: a Markdown table, or all of a CSV or TSV file. {@code header} ends its line. */
record Table(int start, int end, String header) {
    /** A wider one would leave its rows no room in a passage. */
    private static final int MAX_HEADER_LENGTH = 600;

    private static final Pattern MARKDOWN_HEADER =
            Pattern.compile("[^\\n|]*+\\|[^\\n]*+\\n[|: \\t]*+-[-|: \\t]*+\\r?\\n");
    private static final Pattern FIRST_LINE = Pattern.compile("[^\\n]++\\n");

    static Optional<Table> ofFile(String name, String content) {
        return name.matches("(?is).*\\.[ct]sv") ? at(FIRST_LINE, content, 0, content.length()) : Optional.empty();
    }

    static Optional<Table> ofParagraph(String content, Block paragraph) {
        return at(MARKDOWN_HEADER, content, paragraph.start(), paragraph.end());
    }

    private static Optional<Table> at(Pattern header, String content, int start, int end) {
        Matcher found = header.matcher(content).region(start, Math.min(end, start + MAX_HEADER_LENGTH));
        return found.lookingAt() ? Optional.of(new Table(start, end, found.group())) : Optional.empty();
    }

    /** A long table is parsed in parts, with no blank line between them. */
    Optional<Table> continuedBy(Block paragraph) {
        return paragraph.start() <= end + 1
                ? Optional.of(new Table(start, Math.max(end, paragraph.end()), header))
                : Optional.empty();
    }

    boolean hasRowAt(int position) {
        return position >= start + header.length() && position < end;
    }
}
