package qbash.memory.text;

import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.tika.Tika;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;
import qbash.common.internal.CalledBy;
import qbash.common.internal.Service;
import qbash.common.text.Bytes;
import qbash.common.text.FileText;
import qbash.common.text.StoredText;

/** Gets the text out of a file. What kind it is goes by its content, since names and declared types are often wrong. */
@Path("/internal/text")
@CalledBy(Service.REGISTRY)
@RunOnVirtualThread
public class TextResource {
    private static final Pattern IMAGE = Pattern.compile("image/(png|jpeg|gif|webp)");
    private static final Pattern DOCUMENT =
            Pattern.compile("application/(pdf|zip|rtf|msword|x-tika-(ooxml|msoffice).*|vnd\\.(ms-|openxmlformats).*)");

    private final Tika tika = new Tika();

    @POST
    public FileText read(byte[] content) throws IOException, InterruptedException {
        String type = tika.detect(Arrays.copyOf(content, Math.min(content.length, 8192)));
        if (IMAGE.matcher(type).matches()) {
            return new FileText(type, null);
        }
        if (DOCUMENT.matcher(type).matches()) {
            return new FileText(type, DocumentParser.inOwnProcess(content));
        }
        return Bytes.asText(content)
                .filter(StoredText::isStorable)
                .map(text -> new FileText(type, DocumentParser.withinLimit(text.replaceFirst("^\uFEFF", ""))))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.UNREADABLE_FILE,
                        "The file is %s. Only UTF-8 text, PDF, Office files and PNG, JPEG, GIF and WebP images can be read. If it is text, save it as UTF-8."
                                .formatted(type)));
    }
}
