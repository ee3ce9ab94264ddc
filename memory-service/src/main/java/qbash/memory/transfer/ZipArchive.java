package qbash.memory.transfer;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.memory.FileKind;
import qbash.contracts.text.Sizes;
import qbash.contracts.text.StoredText;

/** The files of a zip that can be imported, in its own order. Nothing is unpacked to a path that it names. */
final class ZipArchive implements Closeable {
    private static final int MAX_FILES = 200_000;
    private static final long MAX_UNPACKED_BYTES = 2L << 30;

    private final ZipFile zip;

    ZipArchive(Path file) throws IOException {
        try {
            zip = new ZipFile(file.toFile());
        } catch (ZipException damaged) {
            throw new QbashException(
                    ErrorCode.UNREADABLE_FILE,
                    "The zip is damaged or has a password, or the names in it are not UTF-8 (%s)."
                            .formatted(damaged.getMessage()));
        }
    }

    /** The other files. A hidden directory stands for all that is in it. */
    List<ImportChange> skipped(int stripped) {
        return zip.stream()
                .filter(entry ->
                        !entry.isDirectory() && toImportFile(entry, stripped).isEmpty())
                .map(entry -> {
                    List<String> segments = segmentsOf(entry, stripped);
                    int visible = (int) segments.stream()
                            .takeWhile(segment -> !FileKind.isHidden(segment))
                            .count();
                    return visible < segments.size()
                            ? ImportChange.skipped(
                                    String.join("/", segments.subList(0, visible + 1)),
                                    "It is hidden, or a program's own.")
                            : ImportChange.skipped(
                                    segments.isEmpty() ? entry.getName() : String.join("/", segments),
                                    ImportFile.OTHER_KIND);
                })
                .distinct()
                .limit(MAX_FILES)
                .toList();
    }

    /** {@code stripped} directories are left off the start of each path. */
    List<ImportFile> files(int stripped) {
        List<ImportFile> files = zip.stream()
                .filter(entry -> !entry.isDirectory())
                .flatMap(entry -> toImportFile(entry, stripped).stream())
                .limit(MAX_FILES + 1L)
                .toList();
        if (files.size() > MAX_FILES
                || files.stream().mapToDouble(ImportFile::size).sum() > MAX_UNPACKED_BYTES) {
            throw new QbashException(
                    ErrorCode.TOO_LARGE,
                    "An import can have at most %d files, of %s together."
                            .formatted(MAX_FILES, Sizes.describe(MAX_UNPACKED_BYTES)));
        }
        if (files.isEmpty()) {
            throw new QbashException(
                    ErrorCode.UNREADABLE_FILE,
                    "There is no file of a kind that can be imported, so nothing was changed.");
        }
        return files;
    }

    private static List<String> segmentsOf(ZipEntry entry, int stripped) {
        return Stream.of(entry.getName().split("[/\\\\]"))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .skip(stripped)
                .toList();
    }

    private Optional<ImportFile> toImportFile(ZipEntry entry, int stripped) {
        List<String> segments = segmentsOf(entry, stripped);
        String path = StoredText.clean(String.join("/", segments));
        return FileKind.of(path)
                .filter(_ -> segments.stream().noneMatch(FileKind::isHidden))
                .map(kind -> new ImportFile(path, kind, entry.getSize(), () -> zip.getInputStream(entry), null, null));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
