package qbash.runner.sandbox;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jboss.logging.Logger;
import qbash.common.text.Sizes;

/** The folder that one task may write to. No kernel limit covers a folder's total, so the runner measures it. */
final class Scratch {
    private static final Logger LOG = Logger.getLogger(Scratch.class);
    /** What an entry costs the disk even when it is empty. */
    private static final long BLOCK = 4096;

    private final Path folder;
    private final Path openFiles;
    private final long maxBytes;

    Scratch(Path folder, long pid, long maxBytes) {
        this.folder = folder;
        this.openFiles = Path.of("/proc", Long.toString(pid), "fd");
        this.maxBytes = maxBytes;
    }

    Optional<String> excess() {
        try {
            return size(folder) + deletedButOpen() > maxBytes
                    ? Optional.of("The task's files are over the limit of %s.".formatted(Sizes.describe(maxBytes)))
                    : Optional.empty();
        } catch (IOException | DirectoryIteratorException e) {
            return Optional.of(
                    "The task made a folder that is too deep or cannot be read, so its files cannot be measured.");
        }
    }

    private long size(Path entry) throws IOException {
        try {
            BasicFileAttributes attributes =
                    Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            long total = Math.max(BLOCK, attributes.size());
            if (attributes.isDirectory()) {
                try (DirectoryStream<Path> children = Files.newDirectoryStream(entry)) {
                    for (Iterator<Path> next = children.iterator(); next.hasNext() && total <= maxBytes; ) {
                        total += size(next.next());
                    }
                }
            }
            return total;
        } catch (NoSuchFileException | NotDirectoryException changedMeanwhile) {
            return 0;
        }
    }

    /** Temporary files have no name and still fill the disk. Only Linux shows them. */
    private long deletedButOpen() {
        Map<Object, Long> sizes = new HashMap<>();
        for (File descriptor : requireNonNullElse(openFiles.toFile().listFiles(), new File[0])) {
            try {
                Map<String, Object> file = Files.readAttributes(descriptor.toPath(), "unix:nlink,size,ino");
                if (Objects.equals(file.get("nlink"), 0) && file.get("size") instanceof Long size) {
                    sizes.put(file.get("ino"), size);
                }
            } catch (IOException closedMeanwhile) {
                LOG.trace("A descriptor went away", closedMeanwhile);
            }
        }
        return sizes.values().stream().mapToLong(Long::longValue).sum();
    }

    void delete() {
        delete(folder);
    }

    static void delete(Path root) {
        try {
            deleteTree(root);
        } catch (IOException | DirectoryIteratorException e) {
            LOG.warnf("%s could not be removed: %s", root, e.getClass().getSimpleName());
        }
    }

    private static void deleteTree(Path entry) throws IOException {
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rwx------"));
            try (DirectoryStream<Path> children = Files.newDirectoryStream(entry)) {
                for (Path child : children) {
                    deleteTree(child);
                }
            }
        }
        Files.deleteIfExists(entry);
    }
}
