package qbash.contracts.guardrail;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Finds whole words and phrases, whatever their case and the white space in them. */
final class WordFinder implements Finder {
    /** From here on come the scripts that put no space between words. */
    static final char FIRST_UNSPACED = '\u2e80';

    /** The words that begin alike. */
    private static final class Branch {
        final Map<Character, Branch> next = new HashMap<>();
        boolean ends;
    }

    private final Branch root = new Branch();

    WordFinder(List<String> words) {
        for (String word : words) {
            Branch branch = root;
            for (char character : word.strip().replaceAll("\\h+", " ").toCharArray()) {
                branch = branch.next.computeIfAbsent(fold(character), _ -> new Branch());
            }
            branch.ends = true;
        }
    }

    @Override
    public void find(String text, Consumer<Finding> found) {
        for (int at = 0; at < text.length(); ) {
            int end = isBoundary(text, at) ? endOfLongest(text, at) : at;
            if (end > at) {
                found.accept(new Finding(at, end, "masked"));
            }
            at = Math.max(end, at + 1);
        }
    }

    private int endOfLongest(String text, int start) {
        int longest = start;
        Branch branch = root;
        for (int at = start; at < text.length(); ) {
            char character = fold(text.charAt(at++));
            branch = branch.next.get(character);
            if (branch == null) {
                break;
            }
            while (character == ' ' && at < text.length() && fold(text.charAt(at)) == ' ') {
                at++;
            }
            longest = branch.ends && isBoundary(text, at) ? at : longest;
        }
        return longest;
    }

    private static char fold(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character)
                ? ' '
                : Character.toLowerCase(character);
    }

    private static boolean isBoundary(String text, int at) {
        return at == 0
                || at == text.length()
                || !isSpacedLetter(text.charAt(at - 1))
                || !isSpacedLetter(text.charAt(at));
    }

    private static boolean isSpacedLetter(char character) {
        return character < FIRST_UNSPACED && Character.isLetterOrDigit(character);
    }
}
