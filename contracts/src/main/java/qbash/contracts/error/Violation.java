package qbash.contracts.error;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One fault in a JSON document, at a JSON Pointer.
 *
 * @param code only where a client may want to act on this kind of fault
 */
public record Violation(
        String pointer, String detail, @Nullable String code) {
    public Violation(String pointer, String detail) {
        this(pointer, detail, null);
    }

    public static String join(List<Violation> violations) {
        return violations.stream().map(Violation::toString).collect(Collectors.joining("; "));
    }

    @Override
    public String toString() {
        return pointer.isEmpty() ? detail : pointer.substring(1) + ": " + detail;
    }
}
