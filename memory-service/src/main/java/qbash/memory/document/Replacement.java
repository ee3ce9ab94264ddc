package qbash.memory.document;

import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;

/** The arguments of {@code memories_edit}. */
public record Replacement(String oldText, String newText, boolean replaceAll) {

    /** @param checkLength sees the length of the result before it is made */
    String in(String content, LongConsumer checkLength) {
        // Nobody can see that a file from Windows ends its lines differently.
        boolean windows = content.contains("\r\n")
                && !(oldText + newText).contains("\r")
                && !content.replace("\r\n", "").contains("\n");
        String from = windows ? oldText.replace("\n", "\r\n") : oldText;
        String to = windows ? newText.replace("\n", "\r\n") : newText;
        long places = Pattern.compile(from, Pattern.LITERAL)
                .matcher(content)
                .results()
                .count();
        if (places == 0) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "The document does not have old_text, so nothing was changed. Spaces and line breaks must match too. memories_grep finds the exact text.");
        }
        if (!replaceAll && content.indexOf(from) != content.lastIndexOf(from)) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "The document has old_text in %d places, so nothing was changed. Give more of the text around it, or set replace_all."
                            .formatted(Math.max(2, places)));
        }
        checkLength.accept(content.length() + places * (to.length() - from.length()));
        return content.replace(from, to);
    }
}
