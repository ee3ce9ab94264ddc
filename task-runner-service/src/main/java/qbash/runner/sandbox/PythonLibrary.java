package qbash.runner.sandbox;

import io.quarkus.runtime.util.ClassPathUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** The SDK and the sandbox's own Python, which ship inside the runner's jar. */
final class PythonLibrary {
    private PythonLibrary() {}

    /** Copies them to a new folder that the unprivileged interpreter can read. */
    static Path unpack() throws IOException {
        Path target = Files.createTempDirectory("qbash-python-");
        ClassPathUtils.consumeAsPaths(
                "python/qbash/__init__.py",
                anchor -> copy(anchor.resolve("../..").normalize(), target));
        return target;
    }

    private static void copy(Path from, Path to) {
        try (Stream<Path> entries = Files.walk(from)) {
            for (Path entry : entries.toList()) {
                Path copy = to.resolve(from.relativize(entry).toString());
                if (Files.isDirectory(entry)) {
                    Files.setPosixFilePermissions(
                            Files.createDirectories(copy), PosixFilePermissions.fromString("rwxr-xr-x"));
                } else {
                    Files.setPosixFilePermissions(
                            Files.write(copy, Files.readAllBytes(entry)), PosixFilePermissions.fromString("rw-r--r--"));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
