package qbash.memory.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.text.StoredText;

/** Some results, with a cursor if there are more. */
public record Page<T>(List<T> results, @Nullable String cursor) {
    /** Tells a cursor of ours from other text that happens to be base64. */
    private static final String MARK = "after:";

    /** {@code found} holds one more than {@code size} when there is another page. */
    public static <T> Page<T> of(List<T> found, int size, Function<T, String> positionAfter) {
        if (found.size() <= size) {
            return new Page<>(found, null);
        }
        return new Page<>(found.subList(0, size), cursorAt(positionAfter.apply(found.get(size - 1))));
    }

    public static String cursorAt(String position) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString((MARK + position).getBytes(UTF_8));
    }

    public static <P> P position(String cursor, Function<String, P> parse) {
        try {
            String text = StoredText.clean(new String(Base64.getUrlDecoder().decode(cursor), UTF_8));
            if (!text.startsWith(MARK)) {
                throw new IllegalArgumentException("unmarked");
            }
            return parse.apply(text.substring(MARK.length()));
        } catch (IllegalArgumentException e) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS, "This cursor is not one that the tool gave. Start again without it.");
        }
    }
}
