package qbash.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import qbash.deploy.Build;
import qbash.deploy.Disk;

/** A program that a test runs as a user would, with its output kept in files. */
public final class Program {
    public record Result(int status, String out, String err) {
        public Result succeeded() {
            assertThat(status).as("exit status, with output:%n%s%n%s", out, err).isZero();
            return this;
        }
    }

    private final Process process;
    private final Path out;
    private final Path err;

    public Program(List<String> command, Map<String, String> environment, String input) {
        try {
            out = scratchFile();
            err = scratchFile();
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(Build.current().checkout().toFile())
                    .redirectInput(Files.writeString(scratchFile(), input).toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            // The developer's own installation and settings are no business of a test.
            builder.environment().keySet().removeIf(name -> name.startsWith("QBASH_") && !name.equals("QBASH_TOOLS"));
            builder.environment().putAll(environment);
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path scratchFile() throws IOException {
        Path file = Files.createTempFile("qbash-test-", ".txt");
        file.toFile().deleteOnExit();
        return file;
    }

    public static void signal(long pid, String signal) {
        new Program(List.of("sh", "-c", "kill -" + signal + " " + pid), Map.of(), "")
                .finish()
                .succeeded();
    }

    public long pid() {
        return process.pid();
    }

    public String out() {
        return Disk.read(out).orElseThrow();
    }

    public String err() {
        return Disk.read(err).orElseThrow();
    }

    public Result finish() {
        int status = process.onExit().orTimeout(10, TimeUnit.MINUTES).join().exitValue();
        return new Result(status, out(), err());
    }
}
