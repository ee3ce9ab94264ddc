package qbash.deploy;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.stream.Stream;

/** File operations that hold up when the power goes. */
public final class Disk {
    private Disk() {}

    /** Afterwards the file is whole or as it was, and only its owner can read it. */
    public static void write(Path file, String text) {
        try {
            Path draft = Files.createTempFile(requireNonNull(file.getParent()), ".draft-", "");
            Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            move(draft, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Optional<String> read(Path file) {
        try {
            return Optional.of(Files.readString(file).strip());
        } catch (NoSuchFileException missing) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void move(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(to.getParent())) {
            folder.force(true);
        }
    }

    public static void copyTree(Path from, Path to) throws IOException {
        deleteTree(to);
        try (Stream<Path> entries = Files.walk(from)) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, to.resolve(from.relativize(entry)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    public static void deleteTree(Path root) throws IOException {
        if (Files.exists(root)) {
            try (Stream<Path> entries = Files.walk(root)) {
                for (Path entry : entries.toList().reversed()) {
                    Files.delete(entry);
                }
            }
        }
    }
}
