package qbash.cli.develop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import qbash.cli.CommandException;
import qbash.deploy.Build;
import qbash.deploy.Disk;

/** Runs the development tools in the checkout, after installing those that the toolchain lacks. */
final class DevTools {
    private static final String CLIENTS = "system-tests/clients";
    private static final String CONSOLE = "gateway-service/src/main/webui";

    private final Build build = Build.current();
    private final Path python = build.folder().resolve("python");

    void install() throws IOException, InterruptedException {
        Path stamp = build.folder().resolve("test-tools.stamp");
        String wanted = Files.readString(build.checkout().resolve("pyproject.toml"))
                + Files.readString(build.checkout().resolve(CLIENTS).resolve("package-lock.json"))
                + build.tool("python");
        if (!Disk.read(stamp).equals(Optional.of(wanted.strip()))
                || !Files.exists(build.checkout().resolve(CLIENTS).resolve("node_modules"))) {
            installPython(python.toString(), "test");
            run(build.tool("npm"), "ci", "--ignore-scripts", "--prefix", CLIENTS);
            Disk.write(stamp, wanted);
        }
    }

    void installPython(String folder, String group) throws IOException, InterruptedException {
        run(build.tool("uv"), "venv", "--quiet", "--allow-existing", "--python", build.tool("python"), folder);
        run(build.tool("uv"), "pip", "install", "--quiet", "--python", folder, "--group", group);
    }

    /** conda-forge has no Chromium. */
    void installBrowser() throws IOException, InterruptedException {
        if (Stream.of("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
                .anyMatch(DevTools::isOnPath)) {
            return;
        }
        if (System.getProperty("user.name").equals("root")
                && Files.exists(Path.of("/etc/debian_version"))
                && !isOnPath("snap")) {
            run("apt-get", "update", "--quiet");
            run(
                    "env",
                    "DEBIAN_FRONTEND=noninteractive",
                    "apt-get",
                    "install",
                    "--quiet",
                    "--yes",
                    "--no-install-recommends",
                    "chromium-headless-shell");
        } else {
            run(CLIENTS + "/node_modules/.bin/playwright-core", "install", "chromium");
        }
    }

    static boolean isOnPath(String program) {
        return Stream.of(System.getenv("PATH").split(":", -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    void python(String module, String... arguments) throws IOException, InterruptedException {
        run(List.of(python.resolve("bin/python").toString(), "-m", module), arguments);
    }

    /** A Python script that needs only the standard library. */
    void script(String... arguments) throws IOException, InterruptedException {
        run(build.tool("python"), arguments);
    }

    /** The benchmarks' exit status. Their packages are large, so they have an environment that the checks lack. */
    int bench(List<String> arguments) throws IOException, InterruptedException {
        Path folder = build.folder().resolve("bench/python");
        installPython(folder.toString(), "bench");
        String interpreter = folder.resolve("bin/python").toString();
        List<String> command = new ArrayList<>(List.of(interpreter, "-m", "bench"));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command)
                .directory(build.checkout().resolve("system-tests").toFile())
                .inheritIO()
                .start();
        // On a signal, the JVM waits while the benchmarks take their installation down.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            process.destroy();
            process.onExit().join();
        }));
        return process.waitFor();
    }

    /** The default embedding model, as the memory service's cache holds it. */
    void downloadModel(Path cache) throws IOException, InterruptedException {
        run(
                build.java(128),
                "-Dqbash.embeddings.cache=" + cache,
                "-cp",
                "%1$s/app/*:%1$s/quarkus/*:%1$s/lib/main/*:%1$s/lib/boot/*"
                        .formatted(build.folder().resolve("memory-service")),
                "qbash.memory.model.ModelDownload");
    }

    void biome(String... arguments) throws IOException, InterruptedException {
        run(CLIENTS + "/node_modules/.bin/biome", arguments);
    }

    /** One of the console's tools, which the build has installed. */
    void console(String... command) throws IOException, InterruptedException {
        run(CONSOLE, List.of(build.tool("npx"), "--no", "--"), command);
    }

    void maven(String... arguments) throws IOException, InterruptedException {
        run(List.of(build.tool("mvn"), "--batch-mode", "--no-transfer-progress"), arguments);
    }

    /** Every script in the checkout, known by its first line. */
    void shellcheck() throws IOException, InterruptedException {
        run("sh", "-c", "git grep --no-index --exclude-standard -lz '^#!.*sh$' | xargs -0 " + build.tool("shellcheck"));
    }

    private void run(String program, String... arguments) throws IOException, InterruptedException {
        run(List.of(program), arguments);
    }

    void run(List<String> program, String... arguments) throws IOException, InterruptedException {
        run("", program, arguments);
    }

    private void run(String folder, List<String> program, String... arguments)
            throws IOException, InterruptedException {
        List<String> command =
                Stream.concat(program.stream(), Stream.of(arguments)).toList();
        String shown = String.join(" ", command).replaceAll("\\S*/bin/", "");
        System.err.println("\n== " + shown);
        if (new ProcessBuilder(command)
                        .directory(build.checkout().resolve(folder).toFile())
                        .inheritIO()
                        .start()
                        .waitFor()
                != 0) {
            throw new CommandException("This failed: " + shown);
        }
    }
}
