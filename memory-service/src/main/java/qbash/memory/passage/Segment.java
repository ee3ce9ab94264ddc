package qbash.memory.passage;

import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive passages of a large document, which are indexed together. An append cuts only the last segment again.
 *
 * @param context Markdown that stands for all the text before it: the headings that it is under, and an open code fence or a table's header
 * @param text as the document has it, with its white space
 */
public record Segment(int position, String context, String text, List<Passage> passages) {
    public static final int MAX_PASSAGES = 256;
    static final int MAX_LENGTH = 16 << 10;

    /** The segments of a document from the one at {@code position}, where {@code text} begins. There is at least one. */
    public static List<Segment> cut(String name, int position, String context, String text, int documentLength) {
        List<Segment> segments = new ArrayList<>();
        List<PassageCutter.Piece> group = new ArrayList<>();
        int start = 0;
        int end = 0;
        for (PassageCutter.Piece piece : PassageCutter.pieces(name, context, text, documentLength)) {
            if (group.size() == MAX_PASSAGES || end + piece.length() - start > MAX_LENGTH) {
                segments.add(of(position + segments.size(), text.substring(start, end), group));
                group.clear();
                start = end;
            }
            group.add(piece);
            end += piece.length();
        }
        segments.add(of(position + segments.size(), text.substring(start), group));
        return segments;
    }

    private static Segment of(int position, String text, List<PassageCutter.Piece> pieces) {
        List<Passage> passages = PassageCutter.passagesOf(pieces);
        return new Segment(
                position,
                pieces.isEmpty() ? "" : pieces.getFirst().context(),
                text,
                passages.isEmpty() && position == 0 ? List.of(Passage.EMPTY) : passages);
    }
}
