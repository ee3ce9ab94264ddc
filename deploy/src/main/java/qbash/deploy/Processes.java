package qbash.deploy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The stack's processes, found again by the files that name them. No daemon looks after them. */
final class Processes {
    private static final Duration STOP_TIME = Duration.ofSeconds(30);
    private static final long ROTATE_LOG_BYTES = 20 << 20;
    /** In a session of its own, a process outlives the terminal, and Ctrl-C does not reach it out of turn. */
    private static final String DETACH = "import os, sys; os.setsid(); os.execvp(sys.argv[1], sys.argv[1:])";

    private final Build build;
    private final Home home;

    Processes(Build build, Home home) {
        this.build = build;
        this.home = home;
    }

    Process launch(Part part, Server.Launch launch) throws IOException {
        Path log = home.log(part);
        if (Files.exists(log) && Files.size(log) > ROTATE_LOG_BYTES) {
            Files.move(log, log.resolveSibling(part + ".old.log"), StandardCopyOption.REPLACE_EXISTING);
        }
        List<String> command = new ArrayList<>(List.of(build.tool("python"), "-I", "-S", "-c", DETACH));
        command.addAll(launch.command());
        Process process = Programs.builder(command, launch.environment())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        Disk.write(pidFile(part), Long.toString(process.pid()));
        return process;
    }

    /** A process id alone proves nothing after a restart of the machine, so the command must be this part's too. */
    Optional<ProcessHandle> find(Part part) {
        return Disk.read(pidFile(part))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
                .filter(process -> process.info()
                        .commandLine()
                        .filter(command -> command.contains(signature(part)))
                        .isPresent());
    }

    long launchedAt(Part part) {
        return pidFile(part).toFile().lastModified();
    }

    /** A path in this installation's home that the part's command line holds. */
    private String signature(Part part) {
        return (part == Part.POSTGRES ? home.data("postgres") : home.run(part.toString())).toString();
    }

    /** Asks the parts to stop, and waits. One that takes too long is killed. */
    void stop(Collection<Part> parts) throws IOException, InterruptedException {
        for (Part part : parts) {
            Optional<ProcessHandle> process = find(part);
            if (process.isPresent()) {
                // On SIGTERM, Postgres would wait for its last client to leave.
                Programs.succeeds(List.of(
                        "sh",
                        "-c",
                        "kill -%s %d"
                                .formatted(
                                        part == Part.POSTGRES ? "INT" : "TERM",
                                        process.get().pid())));
            }
        }
        Instant deadline = Instant.now().plus(STOP_TIME);
        for (Part part : parts) {
            for (Optional<ProcessHandle> process = find(part); process.isPresent(); process = find(part)) {
                if (Instant.now().isAfter(deadline)) {
                    process.get().destroyForcibly();
                }
                Thread.sleep(50);
            }
            Files.deleteIfExists(pidFile(part));
        }
    }

    private Path pidFile(Part part) {
        return home.run(part + ".pid");
    }
}
