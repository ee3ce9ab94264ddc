package qbash.cli.api;

import java.io.FilterInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** A file on its way up. Once that has taken a second, it reports its progress on standard error. */
final class UploadStream extends FilterInputStream {
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(1);
    private static final double MIB = 1 << 20;

    private final String name;

    /** Zero for a pipe. */
    private final long size;

    private long sent;
    private Instant reportAt = Instant.now().plus(REPORT_INTERVAL);

    UploadStream(Path file) throws IOException {
        super(Files.newInputStream(file));
        name = TerminalText.oneLine(String.valueOf(file.getFileName()));
        size = Files.isRegularFile(file) ? Files.size(file) : 0;
    }

    /** With its size, a file that is too large is refused before it is sent. */
    HttpRequest.BodyPublisher asBody() {
        HttpRequest.BodyPublisher stream = HttpRequest.BodyPublishers.ofInputStream(() -> this);
        return size == 0 ? stream : HttpRequest.BodyPublishers.fromPublisher(stream, size);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        sent += Math.max(count, 0);
        if (Instant.now().isAfter(reportAt)) {
            System.err.printf(
                    "Uploading %s: %.1f%s MiB%n", name, sent / MIB, size == 0 ? "" : " of %.1f".formatted(size / MIB));
            reportAt = Instant.now().plus(REPORT_INTERVAL);
        }
        return count;
    }
}
