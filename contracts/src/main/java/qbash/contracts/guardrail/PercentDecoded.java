package qbash.contracts.guardrail;

import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Consumer;

/** A text with the escapes of a URL or a form undone, and the way back to its own positions. */
final class PercentDecoded {
    private final StringBuilder decoded = new StringBuilder();
    private final int[] origins;

    private PercentDecoded(String text) {
        origins = new int[text.length() + 1];
        for (int at = 0; at < text.length(); ) {
            origins[decoded.length()] = at;
            boolean escape = isEscape(text, at);
            decoded.append(escape ? (char) HexFormat.fromHexDigits(text, at + 1, at + 3) : text.charAt(at));
            at += escape ? 3 : 1;
        }
        origins[decoded.length()] = text.length();
    }

    /** Nothing if it has no escape. */
    static Optional<PercentDecoded> of(String text) {
        for (int at = text.indexOf('%'); at >= 0; at = text.indexOf('%', at + 1)) {
            if (isEscape(text, at)) {
                return Optional.of(new PercentDecoded(text));
            }
        }
        return Optional.empty();
    }

    private static boolean isEscape(String text, int at) {
        return text.charAt(at) == '%'
                && at + 2 < text.length()
                && HexFormat.isHexDigit(text.charAt(at + 1))
                && HexFormat.isHexDigit(text.charAt(at + 2));
    }

    void search(Finder finder, Consumer<Finder.Finding> found) {
        finder.find(
                decoded.toString(),
                finding -> found.accept(
                        new Finder.Finding(origins[finding.start()], origins[finding.end()], finding.kind())));
    }
}
