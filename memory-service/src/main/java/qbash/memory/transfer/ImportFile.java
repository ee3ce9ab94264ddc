package qbash.memory.transfer;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.tika.mime.MediaType;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FetchMessages;
import qbash.contracts.memory.FileKind;
import qbash.contracts.text.Sizes;
import qbash.memory.document.DocumentLimits;
import qbash.memory.text.DocumentParser;
import qbash.memory.text.MediaTypeDetector;
import qbash.memory.text.PlainText;

/**
 * A file on its way into a folder.
 *
 * @param address where it was, if it is a web page or a source's file
 */
record ImportFile(
        String path,
        FileKind kind,
        long size,
        IOSupplier<InputStream> content,
        @Nullable URI address,
        @Nullable Charset charset) {
    static final String OTHER_KIND = "It is of a kind that has no text to import.";

    private static final long MAX_BYTES = 100 << 20;
    private static final int SMALL_BYTES = 8 << 10;

    /** Not one of a zip's, so its name may say nothing. */
    static ImportFile alone(String name, Path file) throws IOException {
        FileKind kind =
                FileKind.of(name).orElse(MediaTypeDetector.isDocument(typeOf(file)) ? FileKind.BINARY : FileKind.TEXT);
        return new ImportFile(name, kind, Files.size(file), () -> Files.newInputStream(file), null, null);
    }

    static ImportFile page(String name, FetchMessages.FetchedPage page) {
        MediaType declared = requireNonNullElse(MediaType.parse(page.contentType()), MediaType.OCTET_STREAM);
        String detected = MediaTypeDetector.of(page.body());
        FileKind kind;
        if (MediaTypeDetector.isDocument(detected)) {
            kind = FileKind.BINARY;
        } else if (declared.getSubtype().contains("html")) {
            kind = FileKind.HTML;
        } else if (declared.getSubtype().contains("markdown")) {
            kind = FileKind.MARKDOWN;
        } else {
            kind = FileKind.of(page.url().getPath()).orElse(detected.contains("html") ? FileKind.HTML : FileKind.TEXT);
        }
        Charset charset = Optional.ofNullable(declared.getParameters().get("charset"))
                .map(given -> Charset.forName(given, null))
                .orElse(null);
        return new ImportFile(
                name, kind, page.body().length, () -> new ByteArrayInputStream(page.body()), page.url(), charset);
    }

    static String typeOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return MediaTypeDetector.of(in.readNBytes(MediaTypeDetector.SNIFFED_BYTES));
        }
    }

    /** Whether reading it takes a parser's process. */
    boolean isSlow() {
        return kind == FileKind.HTML || kind == FileKind.BINARY;
    }

    /** Whether it can share a transaction with others. */
    boolean isSmall() {
        return !isSlow() && size < SMALL_BYTES;
    }

    String digest(DocumentLimits limits) throws IOException {
        try (InputStream in = open(limits)) {
            return DigestUtils.sha256Hex(in);
        }
    }

    ParsedFile read(DocumentParser parser, DocumentLimits limits) throws IOException {
        try (InputStream in = open(limits)) {
            return switch (kind) {
                case MARKDOWN -> MarkdownFile.read(text(in));
                case TEXT -> ParsedFile.of(ParsedFile.withLineFeeds(text(in)));
                case HTML -> ParsedFile.of(parser.html(in, address, charset));
                case BINARY -> ParsedFile.of(parser.markdown(in));
            };
        }
    }

    /** A zip can understate a size, so no more is read than that. */
    private InputStream open(DocumentLimits limits) throws IOException {
        if (!isSlow() && size > limits.maxFileBytes()) {
            throw limits.tooLarge();
        }
        if (size > MAX_BYTES) {
            throw new QbashException(
                    ErrorCode.TOO_LARGE, "The file is over the limit of %s.".formatted(Sizes.describe(MAX_BYTES)));
        }
        return BoundedInputStream.builder()
                .setInputStream(content.get())
                .setMaxCount(size)
                .get();
    }

    private String text(InputStream in) throws IOException {
        return PlainText.decode(in.readAllBytes(), charset)
                .orElseThrow(() -> new QbashException(
                        ErrorCode.UNREADABLE_FILE, "The file is not UTF-8 text. If it is text, save it as UTF-8."));
    }
}
