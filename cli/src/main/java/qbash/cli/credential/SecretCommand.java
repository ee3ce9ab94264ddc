package qbash.cli.credential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.Console;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;

@Command(name = "secret", description = "Secrets, which accounts and tasks refer to as $secret.NAME.")
public final class SecretCommand {

    @Command(description = "List those that you may use, without their values.")
    void list(@Mixin Output output) {
        output.table(QbashClient.connect().list("/secrets?limit=1000"), "name", "has_value", "owner", "updated_at");
    }

    @Command(name = "set", description = "Store standard input as a secret. A line break at its end is left out.")
    void set(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--owner", paramLabel = "MEMBER", description = "Whose secret it is, if not yours.")
                    @Nullable
                    String owner)
            throws IOException {
        QbashClient api = QbashClient.connect();
        String value = readValue(name);
        if (value.isEmpty()) {
            throw new CommandException("The value is empty. Pass it on standard input.");
        }
        api.send(
                "PUT",
                "/secrets/" + QbashClient.segment(name),
                owner == null ? Map.of("value", value) : Map.of("value", value, "owner", owner));
        System.out.println("Stored the secret " + name + ".");
    }

    @SuppressWarnings("SystemConsoleNull") // since JDK 25 it is null again when there is no terminal
    private static String readValue(String name) throws IOException {
        Console terminal = System.console();
        if (terminal != null) {
            return new String(requireNonNullElse(terminal.readPassword("Value of %s: ", name), new char[0]));
        }
        try {
            // Editors on Windows put a byte order mark in front.
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(System.in.readAllBytes()))
                    .toString()
                    .replaceAll("\\A\uFEFF|[\\r\\n]+\\z", "");
        } catch (CharacterCodingException e) {
            throw new CommandException("The value is not UTF-8 text. Save it as UTF-8.");
        }
    }
}
