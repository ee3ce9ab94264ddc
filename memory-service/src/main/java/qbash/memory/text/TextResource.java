package qbash.memory.text;

import io.smallrye.common.annotation.RunOnVirtualThread;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FileTextApi;
import qbash.contracts.text.FileText;

@RunOnVirtualThread
public class TextResource implements FileTextApi {
    private static final Pattern IMAGE = Pattern.compile("image/(png|jpeg|gif|webp)");

    @Override
    public FileText read(byte[] content) {
        String type = MediaTypeDetector.of(content);
        if (IMAGE.matcher(type).matches()) {
            return new FileText(type, null);
        }
        if (MediaTypeDetector.isDocument(type)) {
            try (DocumentParser parser = new DocumentParser()) {
                return new FileText(type, parser.text(new ByteArrayInputStream(content)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        String text = PlainText.decode(content, null)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.UNREADABLE_FILE,
                        "The file is %s. Only UTF-8 text, PDF, Office files and PNG, JPEG, GIF and WebP images can be read. If it is text, save it as UTF-8."
                                .formatted(type)));
        if (text.length() > ParserProcess.MAX_CHARACTERS) {
            throw DocumentParser.tooLong();
        }
        return new FileText(type, text);
    }
}
