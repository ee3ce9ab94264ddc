package qbash.contracts.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.regex.Matcher;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;

/** Regular expressions that others write. RE2 matches in linear time, where Java's own engine can take for ever. */
public final class LinearPatterns {

    private static final int MAX_COST = 20_000;
    private static final java.util.regex.Pattern REPEAT =
            java.util.regex.Pattern.compile("(\\)?)\\{(\\d{1,4})(?:,(\\d{0,4}))?}");

    private LinearPatterns() {}

    public static Pattern compile(String pattern) {
        if (cost(pattern) > MAX_COST) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS, "The pattern repeats too much. Use * or + for a long run.");
        }
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException invalid) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "The pattern is not in RE2's syntax, which has no lookaround or backreferences: %s."
                            .formatted(invalid.getDescription()));
        }
    }

    /** RE2 writes a counted repeat out in full. */
    private static double cost(String pattern) {
        double length = pattern.length();
        double copies = 1;
        for (Matcher repeat = REPEAT.matcher(pattern); repeat.find(); ) {
            String most = repeat.group(3) == null || repeat.group(3).isEmpty() ? repeat.group(2) : repeat.group(3);
            if (repeat.group(1).isEmpty()) {
                length += Integer.parseInt(most);
            } else {
                copies *= Math.max(1, Integer.parseInt(most));
            }
        }
        return length * copies;
    }
}
