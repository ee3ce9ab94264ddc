package qbash.cli.credential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.QbashClient;
import qbash.cli.api.SavedLogin;
import qbash.cli.api.TerminalText;
import qbash.contracts.signin.CommandLineSignIn;

@Command(
        name = "login",
        description = "Sign in to an installation through the browser. Later commands act on it, as you.")
public final class LoginCommand implements Callable<Integer> {
    private static final Duration TIMEOUT = Duration.ofMinutes(15);

    @Parameters(paramLabel = "URL", description = "Such as https://qbash.example.com.")
    private String address;

    @Option(
            names = "--no-browser",
            description = "For a browser on another computer: print a link, and ask for the code that it shows.")
    private boolean noBrowser;

    private final KeyPair keys = CommandLineSignIn.newKeys();

    @Override
    public Integer call() throws IOException, InterruptedException {
        String url = QbashClient.origin(address);
        String link = "%s%s?%s=%s"
                .formatted(
                        url,
                        CommandLineSignIn.PATH,
                        CommandLineSignIn.PUBLIC_KEY,
                        CommandLineSignIn.write(keys.getPublic()));
        SavedLogin login = new SavedLogin(url, noBrowser ? askForCode(link) : awaitBrowser(link));
        QbashClient api = login.connect();
        String organization =
                api.get("/organization", JsonNode.class).path("name").asText();
        login.save();
        System.out.println(TerminalText.oneLine("Signed in to %s at %s, as %s."
                .formatted(
                        organization,
                        url,
                        api.get("/me", JsonNode.class).path("email").asText())));
        return 0;
    }

    private String askForCode(String link) throws IOException {
        System.err.printf("Open this link in a browser:%n%n%s%n%nThen paste its code here: ", link);
        String code = requireNonNullElse(new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
        return CommandLineSignIn.decrypt(code.strip(), keys.getPrivate())
                .orElseThrow(() ->
                        new CommandException("That is not the whole code from this link. Run qbash login again."));
    }

    private String awaitBrowser(String link) throws IOException, InterruptedException {
        BlockingQueue<String> received = new LinkedBlockingQueue<>();
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", exchange -> {
                    Optional<String> key = CommandLineSignIn.decrypt(
                            String.valueOf(exchange.getRequestURI().getQuery())
                                    .replaceFirst("^" + CommandLineSignIn.CODE + "=", ""),
                            keys.getPrivate());
                    byte[] answer = (key.isPresent()
                                    ? "The command line is signed in. You can close this page."
                                    : "This is not the answer that qbash login waits for.")
                            .getBytes(UTF_8);
                    try (exchange) {
                        exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
                        exchange.sendResponseHeaders(key.isPresent() ? 200 : 400, answer.length);
                        exchange.getResponseBody().write(answer);
                    }
                    key.ifPresent(received::add);
                });
        server.start();
        try {
            String whole = "%s&%s=%d"
                    .formatted(link, CommandLineSignIn.PORT, server.getAddress().getPort());
            System.err.printf(
                    "If no browser opens, open this link on this computer, or use --no-browser:%n%n%s%n%n", whole);
            openBrowser(whole);
            return Optional.ofNullable(received.poll(TIMEOUT.toSeconds(), TimeUnit.SECONDS))
                    .orElseThrow(() ->
                            new CommandException("Nobody signed in within %d minutes.".formatted(TIMEOUT.toMinutes())));
        } finally {
            server.stop(0);
        }
    }

    private static void openBrowser(String link) {
        String opener = System.getenv()
                .getOrDefault("BROWSER", System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open");
        try {
            new ProcessBuilder(opener, link)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException noOpener) {
            // The link has been printed.
        }
    }
}
