package qbash.cli.credential;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.api.Api;
import qbash.common.credential.TokenMessages;
import qbash.common.text.Ids;

@Command(name = "token", description = "Server tokens and platform keys.")
public final class TokenCommand {
    private static final String ROW = "%-36s  %-9s  %-12s  %-20s  %s%n";

    record Create(@Nullable String server, @Nullable String name) {}

    record Listing(List<TokenMessages.Summary> results) {}

    @Command(name = "create", description = "Print a new token. It is never shown again.")
    void create(
            @Option(
                            names = "--server",
                            paramLabel = "SLUG",
                            description = "The one server that it is for. Without this, a platform key.")
                    @Nullable
                    String server,
            @Option(names = "--name", paramLabel = "TEXT", description = "A note on what it is for.") @Nullable
                    String name) {
        System.out.println(Api.connect()
                .post("/tokens", new Create(server, name), TokenMessages.Issued.class)
                .token());
    }

    @Command(name = "list", description = "List the tokens that you can revoke.")
    void list() {
        List<TokenMessages.Summary> tokens =
                Api.connect().get("/tokens", Listing.class).results();
        System.out.printf(ROW, "ID", "ENDS WITH", "KIND", "CREATED", "NAME");
        for (TokenMessages.Summary token : tokens) {
            String kind = token.serverId() == null ? "platform key" : "server token";
            System.out.printf(
                    ROW,
                    token.id(),
                    token.endsWith(),
                    kind,
                    token.createdAt().truncatedTo(ChronoUnit.SECONDS),
                    token.name());
        }
    }

    @Command(name = "revoke", description = "End a token. The next request with it is refused.")
    void revoke(@Parameters(paramLabel = "TOKEN_OR_ID") String token) {
        Api api = Api.connect();
        Ids.parse(token)
                .ifPresentOrElse(
                        id -> api.send("DELETE", "/tokens/" + id, null),
                        () -> api.send("POST", "/tokens/revoke", Map.of("token", token)));
        System.out.println("Revoked.");
    }
}
