package qbash.memory.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.jspecify.annotations.Nullable;
import qbash.contracts.text.StoredText;

/** Bytes as text. */
public final class PlainText {
    private PlainText() {}

    /** In the encoding that its byte order mark names, or else the declared one, or else UTF-8. Nothing if it is not that. */
    public static Optional<String> decode(byte[] bytes, @Nullable Charset declared) {
        try (TikaInputStream in = TikaInputStream.get(bytes)) {
            Charset charset = new BOMDetector()
                    .detect(in, new Metadata(), new ParseContext()).stream()
                            .findFirst()
                            .map(EncodingResult::getCharset)
                            .orElse(requireNonNullElse(declared, UTF_8));
            return Optional.of(charset.newDecoder()
                            .decode(ByteBuffer.wrap(bytes))
                            .toString()
                            .replaceFirst("^\uFEFF", ""))
                    .filter(StoredText::isStorable);
        } catch (IOException undecodable) {
            return Optional.empty();
        }
    }
}
