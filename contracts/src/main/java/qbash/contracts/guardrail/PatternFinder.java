package qbash.contracts.guardrail;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.time.Duration;
import java.util.function.Consumer;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.text.LinearPatterns;

/** Finds the matches of a regular expression, and gives up at a time limit. */
final class PatternFinder implements Finder {
    private static final int READS_BETWEEN_CLOCKS = 1_024;

    private final Pattern pattern;
    private final Duration timeout;

    PatternFinder(String pattern, Duration timeout) {
        this.pattern = LinearPatterns.compile(pattern);
        this.timeout = timeout;
    }

    @Override
    public void find(String text, Consumer<Finding> found) {
        for (Matcher match = pattern.matcher(new TimedText(text)); match.find(); ) {
            if (match.end() > match.start()) {
                found.accept(new Finding(match.start(), match.end(), "masked"));
            }
        }
    }

    private final class TimedText implements CharSequence {
        private final String text;
        private final long deadline = System.nanoTime() + timeout.toNanos();
        private int reads;

        TimedText(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++reads % READS_BETWEEN_CLOCKS == 0 && System.nanoTime() - deadline > 0) {
                throw new QbashException(ErrorCode.LIMIT_EXCEEDED, "It took over %d s.".formatted(timeout.toSeconds()));
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
