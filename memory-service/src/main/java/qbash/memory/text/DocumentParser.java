package qbash.memory.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.tika.Tika;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import qbash.common.error.ErrorCode;
import qbash.common.error.QbashException;

/** Parses PDF and Office files in a small JVM of its own, since a file of a few kilobytes can make a parser take any time or memory. */
public final class DocumentParser {
    private static final int MAX_CHARACTERS = 16_000_000;
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final int ENCRYPTED = 10;
    private static final int OUT_OF_MEMORY = 3;

    private DocumentParser() {}

    /** The process's side: reads the first file and writes its text to the second. */
    public static void main(String[] files) throws IOException, TikaException {
        Tika tika = new Tika();
        tika.setMaxStringLength(MAX_CHARACTERS + 1);
        try {
            Files.write(
                    Path.of(files[1]),
                    tika.parseToString(Path.of(files[0])).strip().getBytes(UTF_8));
        } catch (EncryptedDocumentException locked) {
            System.exit(ENCRYPTED);
        }
    }

    static String inOwnProcess(byte[] content) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("qbash-text-");
        Path text = folder.resolve("text");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx384m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.awt.headless=true",
                        "-Djava.io.tmpdir=" + folder,
                        "-Duser.home=" + folder,
                        "-cp",
                        classPath(),
                        DocumentParser.class.getName(),
                        Files.write(folder.resolve("file"), content).toString(),
                        text.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        Process process = builder.start();
        try {
            if (!process.waitFor(TIMEOUT) || process.exitValue() == OUT_OF_MEMORY) {
                throw new QbashException(
                        ErrorCode.LIMIT_EXCEEDED, "The file cannot be read within the limits of a minute and 384 MiB.");
            }
            if (process.exitValue() != 0) {
                throw unreadable(
                        process.exitValue() == ENCRYPTED
                                ? "The file is protected by a password."
                                : "The file is damaged, or of a kind that cannot be read.");
            }
            if (Files.size(text) == 0) {
                throw unreadable("The file has no text. It may be a scan, or an archive.");
            }
            return withinLimit(Files.readString(text));
        } finally {
            process.destroyForcibly().waitFor();
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    /** The jars of the packaged service. */
    private static String classPath() {
        Path launcher = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
        return Stream.of("app/*", "lib/main/*", "lib/boot/*")
                .map(jars -> launcher.resolveSibling(jars).toString())
                .collect(Collectors.joining(File.pathSeparator));
    }

    static String withinLimit(String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw new QbashException(
                    ErrorCode.TOO_LARGE,
                    "The file's text is over the limit of %d characters.".formatted(MAX_CHARACTERS));
        }
        return text;
    }

    private static QbashException unreadable(String message) {
        return new QbashException(ErrorCode.UNREADABLE_FILE, message);
    }
}
