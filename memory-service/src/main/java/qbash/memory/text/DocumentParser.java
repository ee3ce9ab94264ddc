package qbash.memory.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.text.StoredText;

/**
 * Parses PDF, Office and HTML files in a small JVM of its own, since a file of a few kilobytes can make a parser take any
 * time or memory. That starts with the first file, and serves one caller's files only.
 */
public final class DocumentParser implements Closeable {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    /** A JVM's exit status after SIGHUP, SIGINT and SIGTERM. */
    private static final Set<Integer> STOPPED = Set.of(129, 130, 143);

    private final Path folder;
    private @Nullable Process process;

    public DocumentParser() throws IOException {
        this.folder = Files.createTempDirectory("qbash-text-");
    }

    /** A place for the caller's own files, which goes when this is closed. */
    public Path scratch(String name) {
        return folder.resolve("scratch-" + name);
    }

    String text(InputStream file) throws IOException {
        return parse(file, ParserProcess.Job.TEXT.name());
    }

    public String markdown(InputStream file) throws IOException {
        // Word's own bullets come as signs, at the start of paragraphs.
        return MarkdownEscapes.dropNeedless(parse(file, ParserProcess.Job.MARKDOWN.name()))
                .replaceAll("(?m)^· ", "- ");
    }

    public String html(InputStream file, @Nullable URI address, @Nullable Charset charset) throws IOException {
        String job = String.join(
                " ", ParserProcess.Job.HTML.name(), Objects.toString(address, ""), Objects.toString(charset, ""));
        // Tika leaves an escaped space after each line break.
        return MarkdownEscapes.dropNeedless(parse(file, job).replace("\n&#32;", "\n"));
    }

    /** A page's links, and what its meta tags tell robots. */
    public record Links(String robots, List<String> targets) {}

    public Links links(InputStream page, URI address, @Nullable Charset charset) throws IOException {
        List<String> lines = parse(
                        page,
                        String.join(
                                " ", ParserProcess.Job.LINKS.name(), address.toString(), Objects.toString(charset, "")))
                .lines()
                .toList();
        return new Links(lines.getFirst(), lines.subList(1, lines.size()));
    }

    private String parse(InputStream file, String job) throws IOException {
        Files.copy(file, folder.resolve(ParserProcess.INPUT), StandardCopyOption.REPLACE_EXISTING);
        // A process may be killed for want of memory that others took. If the next dies too, it is the file's doing.
        ParserProcess.Answer answer = ask(job).or(() -> ask(job)).orElseThrow(DocumentParser::beyondLimits);
        String text = switch (answer) {
            case DONE -> Files.readString(folder.resolve(ParserProcess.OUTPUT)).strip();
            case ENCRYPTED -> throw unreadable("The file is protected by a password.");
            case UNREADABLE -> throw unreadable("The file is damaged, or of a kind that cannot be read.");
            case TOO_LONG -> throw tooLong();
        };
        if (text.isEmpty()) {
            throw unreadable("The file has no text. It may be a scan, an archive, or a page that a script draws.");
        }
        return StoredText.clean(text);
    }

    /** Nothing if the process died without a word. */
    private Optional<ParserProcess.Answer> ask(String job) {
        if (process == null) {
            process = start();
        }
        Process asked = process;
        CompletableFuture<Void> watchdog =
                new CompletableFuture<Void>().orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        var _ = watchdog.whenComplete((_, late) -> {
            if (late != null) {
                asked.destroyForcibly();
            }
        });
        String answer = exchange(asked, job);
        boolean inTime = watchdog.complete(null);
        Optional<ParserProcess.Answer> known = Stream.of(ParserProcess.Answer.values())
                .filter(candidate -> candidate.name().equals(answer))
                .findFirst();
        if (known.isPresent()) {
            return known;
        }
        stop();
        if (answer != null || !inTime) {
            throw beyondLimits();
        }
        if (STOPPED.contains(asked.exitValue())) {
            throw unavailable();
        }
        return Optional.empty();
    }

    private static @Nullable String exchange(Process asked, String job) {
        try {
            asked.outputWriter(UTF_8).append(job).append('\n').flush();
            return asked.inputReader(UTF_8).readLine();
        } catch (IOException gone) {
            return null;
        }
    }

    private Process start() {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx384m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Xlog:disable",
                        "-Djava.awt.headless=true",
                        "-Djava.io.tmpdir=" + folder,
                        "-Duser.home=" + folder,
                        "-cp",
                        classPath(),
                        ParserProcess.class.getName())
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        try {
            return builder.start();
        } catch (IOException failure) {
            throw unavailable();
        }
    }

    /** Ours, and the jars beside the launcher of a packaged service. */
    private static String classPath() {
        String own = System.getProperty("java.class.path");
        if (own.contains(File.pathSeparator)) {
            return own;
        }
        Path launcher = Path.of(own).toAbsolutePath();
        return Stream.concat(
                        Stream.of("app/*", "lib/main/*", "lib/boot/*").map(launcher::resolveSibling),
                        Stream.of(launcher))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private void stop() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }

    @Override
    public void close() throws IOException {
        stop();
        FileUtils.deleteDirectory(folder.toFile());
    }

    static QbashException tooLong() {
        return new QbashException(
                ErrorCode.TOO_LARGE,
                "The file's text is over the limit of %d characters.".formatted(ParserProcess.MAX_CHARACTERS));
    }

    private static QbashException beyondLimits() {
        return new QbashException(
                ErrorCode.LIMIT_EXCEEDED, "The file cannot be read within the limits of a minute and 384 MiB.");
    }

    private static QbashException unavailable() {
        return new QbashException(
                ErrorCode.UNAVAILABLE, "The parser was stopped, or did not start. Try again shortly.");
    }

    private static QbashException unreadable(String message) {
        return new QbashException(ErrorCode.UNREADABLE_FILE, message);
    }
}
