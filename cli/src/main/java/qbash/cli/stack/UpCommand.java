package qbash.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import qbash.cli.api.LocalInstallation;
import qbash.cli.api.QbashClient;
import qbash.cli.api.SavedLogin;
import qbash.cli.manifest.ManifestFile;
import qbash.contracts.json.Json;
import qbash.contracts.signin.SignInMessages;
import qbash.deploy.Build;
import qbash.deploy.Disk;
import qbash.deploy.LocalStack;
import qbash.deploy.Part;

@Command(name = "up", description = "Install what is missing, build if needed, and start everything. Ctrl-C stops it.")
public final class UpCommand implements Callable<Integer> {
    private static final String EXAMPLE_SLUG = "example";

    @Option(
            names = {"-d", "--detach"},
            description = "Return once everything is healthy, and leave it running.")
    private boolean detach;

    private final LocalInstallation local = new LocalInstallation();
    private final LocalStack stack = local.stack();

    @Override
    public Integer call() throws IOException {
        // Ctrl-C interrupts this thread, and the JVM waits while it stops the stack in order.
        Thread main = Thread.currentThread();
        Semaphore tidied = new Semaphore(0);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!tidied.tryAcquire()) {
                main.interrupt();
                tidied.acquireUninterruptibly();
            }
        }));
        try {
            up();
            return 0;
        } catch (InterruptedException interrupted) {
            System.err.println("Interrupted. What this command had started is stopped.");
            return 1;
        } finally {
            tidied.release();
        }
    }

    private void up() throws IOException, InterruptedException {
        Set<Part> started = stack.start(EnumSet.allOf(Part.class), System.err::println);
        stack.keepRunning(started);
        boolean foreground = !detach && !started.isEmpty();
        try {
            stack.exclusively(() -> {
                local.ensureAdministrator();
                offerExample();
            });
            greet(started.isEmpty());
            if (foreground) {
                System.out.println("Ctrl-C stops it, and keeps the data.");
                watch();
            }
        } finally {
            if (foreground) {
                Thread.interrupted(); // or the stopping would be interrupted too
                System.err.println("Stopping");
                stack.stop(started, System.err::println);
            }
        }
    }

    /** Only once, so that it does not undo what people make of it. */
    private void offerExample() {
        Path offered = stack.home().root().resolve("example-offered");
        if (!Files.exists(offered)) {
            ManifestFile example = ManifestFile.read(Build.current().checkout().resolve("examples/starter.yaml"));
            local.asAdministrator().send("POST", "/manifest/apply", example.content());
            Disk.write(offered, "");
        }
    }

    private void greet(boolean wasRunning) {
        String url =
                System.getenv().getOrDefault("QBASH_PUBLIC_URL", local.url()).replaceAll("/+$", "");
        System.out.printf(
                """

                qbash is %s at %s, with its data in %s.

                %s

                Connect a client to the example server. For Claude Code, run this and then /mcp:

                  claude mcp add --transport http qbash-example %s/mcp/execution/%s

                A script can send a token instead: ./qbash token create --server %6$s

                """,
                wasRunning ? "already running" : "running",
                url,
                stack.home().root(),
                signInAdvice(url),
                url,
                EXAMPLE_SLUG);
        if (stack.isOutdated()) {
            System.err.printf("It runs an earlier build. To use the new one: ./qbash down && ./qbash up%n%n");
        }
        SavedLogin.read()
                .ifPresent(login -> System.err.printf(
                        "Other commands act on %s, where you are signed in, until you run: ./qbash logout%n%n",
                        login.url()));
        warnOfSandbox();
    }

    /** The first administrator has no address until they have used a link. */
    private String signInAdvice(String url) {
        QbashClient api = local.asAdministrator();
        JsonNode administrator = api.get("/me", JsonNode.class);
        return (administrator.has("email")
                        ? Optional.<SignInMessages.Link>empty()
                        : api.signInLink(administrator.path("id").asText()))
                .map(link -> "Choose your email address and password with this link. It works once:%n%n  %s"
                        .formatted(link.url()))
                .orElse("Sign in at " + url + "/sign-in");
    }

    private void warnOfSandbox() {
        JsonNode health = Json.read(stack.health(Part.TASK_RUNNER).orElse("{}").getBytes(UTF_8), JsonNode.class);
        String obstacle = health.findPath("obstacle").asText();
        switch (health.findPath("mode").asText()) {
            case "unconfined" -> System.err.printf("""
                    WARNING: tasks run UNCONFINED (%s).
                    Any task can use the network, and read what you can, qbash's keys included.

                    """, obstacle);
            case "refusing" -> System.err.printf("""
                    WARNING: this machine cannot confine tasks (%s), so they are refused.
                    Folders and connectors work. You can run tasks unconfined, but then any task can use the network, and
                    read what you can, qbash's keys included. If you trust everyone who writes them:

                      ./qbash down && QBASH_SANDBOX_UNCONFINED=true ./qbash up

                    """, obstacle);
            default -> {}
        }
    }

    /** Returns when the stack is gone, as after {@code down} in another terminal. */
    private void watch() throws InterruptedException {
        Set<Part> known = Set.of();
        while (!stack.running().isEmpty()) {
            Thread.sleep(1000);
            Set<Part> dead =
                    Stream.of(Part.values()).filter(stack::isRestarting).collect(Collectors.toSet());
            for (Part part : dead) {
                if (!known.contains(part)) {
                    System.err.printf("%s has died, and is started again. Its log: ./qbash logs %1$s%n", part);
                }
            }
            known = dead;
        }
    }
}
