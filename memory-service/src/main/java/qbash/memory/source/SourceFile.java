package qbash.memory.source;

import java.io.InputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FileKind;
import qbash.contracts.text.Sizes;
import qbash.contracts.text.StoredText;

/**
 * A file or a page, as its source lists it.
 *
 * @param key stays the same when it is moved
 * @param revision changes when its content does
 * @param url where a person can open it
 * @param links of a page, so that they can be followed when it has not changed
 * @param content fetches it; missing for a kind that has no text
 */
public record SourceFile(
        String path,
        String key,
        String revision,
        URI url,
        List<String> links,
        @Nullable IOSupplier<Content> content) {
    static final int MAX_PER_SOURCE = 200_000;
    static final long MAX_BYTES = 100 << 20;

    /** Its bytes can be read until the next file is fetched. */
    public record Content(
            FileKind kind,
            long size,
            IOSupplier<InputStream> bytes,
            @Nullable Charset charset) {}

    /** What an earlier sync had. It is {@code fresh} if that was this same sync, before an interruption. */
    public record Earlier(String path, String revision, URI url, List<String> links, boolean fresh) {}

    public SourceFile {
        path = StoredText.clean(path, 2_000);
    }

    static QbashException tooMany() {
        return new QbashException(
                ErrorCode.LIMIT_EXCEEDED,
                "A source can have at most %d files and directories.".formatted(MAX_PER_SOURCE));
    }

    static QbashException tooLarge(long limit) {
        return new QbashException(
                ErrorCode.TOO_LARGE, "The file is over the limit of %s.".formatted(Sizes.describe(limit)));
    }
}
