package qbash.cli.folder;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import qbash.cli.CommandException;
import qbash.cli.api.TerminalText;
import qbash.contracts.memory.FileKind;

/** Directories to zips, and back. */
final class Zips {
    private Zips() {}

    /**
     * A file that would not be imported goes in without its content, to be named as skipped. Links are not followed,
     * since one in a repository could point at anything on this machine.
     */
    static void pack(Path directory, Path zip) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)))) {
            pack(directory, "", out);
        }
    }

    private static void pack(Path directory, String prefix, ZipOutputStream out) throws IOException {
        for (Path path : contents(directory)) {
            String name = path.getFileName().toString();
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) && !FileKind.isHidden(name)) {
                pack(path, prefix + name + "/", out);
            } else if (Files.isSymbolicLink(path)) {
                System.err.println(TerminalText.oneLine("skipped: " + prefix + name + " (It is a link.)"));
            } else {
                out.putNextEntry(new ZipEntry(prefix + name));
                if (Files.isRegularFile(path)
                        && !FileKind.isHidden(name)
                        && FileKind.of(name).isPresent()) {
                    Files.copy(path, out);
                }
            }
        }
    }

    /** Returns the number of files. */
    static int unpack(Path zip, Path directory) throws IOException {
        Path root = Files.createDirectories(directory).toRealPath();
        try (ZipFile archive = new ZipFile(zip.toFile())) {
            for (ZipEntry entry : Collections.list(archive.entries())) {
                Path target = root.resolve(entry.getName()).normalize();
                if (!target.startsWith(root)) {
                    throw new CommandException("The export names a file outside its directory.");
                }
                Files.createDirectories(target.getParent());
                try (InputStream content = archive.getInputStream(entry)) {
                    Files.copy(content, target);
                }
            }
            return archive.size();
        }
    }

    static boolean isEmpty(Path directory) throws IOException {
        return contents(directory).isEmpty();
    }

    private static List<Path> contents(Path directory) throws IOException {
        try (Stream<Path> paths = Files.list(directory)) {
            return paths.sorted().toList();
        }
    }
}
