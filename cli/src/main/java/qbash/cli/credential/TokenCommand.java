package qbash.cli.credential;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TerminalText;
import qbash.contracts.packages.Consent;
import qbash.contracts.text.Ids;

@Command(name = "token", description = "Server tokens, tasks' access keys and platform keys.")
public final class TokenCommand {
    private static final Pattern LIFETIME = Pattern.compile("([1-9]\\d{0,4})([smhd])");

    record NewToken(
            @Nullable String server,
            @Nullable String task,
            @Nullable String name,
            @Nullable List<String> scopes,
            @Nullable Instant expiresAt,
            @JsonProperty("for") @Nullable String owner,
            @Nullable String ownAccess) {}

    record Created(String token, List<Consent.Use> ownAccess) {}

    @Command(name = "create", description = "Print a new token. It is never shown again.")
    void create(
            @Option(
                            names = "--server",
                            paramLabel = "SLUG",
                            description = "The one server that it is for. Without this or --task, a platform key.")
                    @Nullable
                    String server,
            @Option(names = "--task", paramLabel = "NAME", description = "The one task or agent that it runs.")
                    @Nullable
                    String task,
            @Option(names = "--name", paramLabel = "TEXT", description = "A note on what it is for.") @Nullable
                    String name,
            @Option(
                            names = "--scope",
                            paramLabel = "SCOPE",
                            split = ",",
                            description =
                                    "Narrow a platform key to some of mcp:tools:call, api:read, api:write and apps:build.")
                    @Nullable
                    List<String> scopes,
            @Option(
                            names = "--expires-in",
                            paramLabel = "TIME",
                            description = "Such as 30m, 12h or 90d. Without this, it lasts until revoked.")
                    @Nullable
                    String lifetime,
            @Option(
                            names = "--for",
                            paramLabel = "NAME",
                            description = "A service account that it acts as, in place of you.")
                    @Nullable
                    String owner,
            @Option(
                            names = "--no-own-access",
                            description = "Leave out the server's tools that use the caller's own access.")
                    boolean noOwnAccess) {
        NewToken wanted = new NewToken(
                server,
                task,
                name,
                scopes,
                lifetime == null ? null : Instant.now().plus(duration(lifetime)),
                owner,
                noOwnAccess ? "none" : null);
        Created created = QbashClient.connect().post("/tokens", wanted, Created.class);
        if (!created.ownAccess().isEmpty()) {
            System.err.printf(
                    "With %s own access, whoever has this token can do the following. --no-own-access leaves it out.%n",
                    owner == null ? "your" : TerminalText.oneLine(owner) + "'s");
            created.ownAccess()
                    .forEach(use -> System.err.println("  "
                            + TerminalText.oneLine(
                                    "%s (%s)".formatted(use.description(), String.join(", ", use.tools())))));
        }
        System.out.println(created.token());
    }

    private static Duration duration(String lifetime) {
        Matcher parts = LIFETIME.matcher(lifetime);
        if (!parts.matches()) {
            throw new CommandException("--expires-in takes a number and one of s, m, h and d, such as 90d.");
        }
        return Duration.parse((parts.group(2).equals("d") ? "P" : "PT") + lifetime);
    }

    @Command(name = "list", description = "List the tokens that you can revoke.")
    void list(
            @Option(names = "--server", paramLabel = "SLUG", description = "Only this server's.") @Nullable
                    String server,
            @Option(names = "--task", paramLabel = "NAME", description = "Only this task's.") @Nullable String task,
            @Mixin Output output) {
        String query = server != null
                ? "?server=" + QbashClient.segment(server)
                : task != null ? "?task=" + QbashClient.segment(task) : "";
        JsonNode tokens = QbashClient.connect().get("/tokens" + query, JsonNode.class);
        output.table(
                tokens,
                "id",
                "ends_with",
                "owner",
                "server",
                "task",
                "scopes",
                "created_at",
                "expires_at",
                "last_used_at",
                "access_lost",
                "name");
        tokens.path("results")
                .valueStream()
                .filter(token -> token.has("withheld_tools"))
                .forEach(token -> System.err.println(TerminalText.oneLine(
                        "%s lacks %s, which use its owner's own access. A new token or sign-in can have them."
                                .formatted(
                                        token.path("id").asText(),
                                        token.path("withheld_tools")
                                                .valueStream()
                                                .map(JsonNode::asText)
                                                .collect(Collectors.joining(", "))))));
    }

    @Command(name = "revoke", description = "End a token, and those that were made with it, from the next request on.")
    void revoke(
            @Parameters(paramLabel = "TOKEN_OR_ID") String token,
            @Option(names = "--keep-descendants", description = "Keep the keys and tokens that were made with it.")
                    boolean keepDescendants) {
        QbashClient api = QbashClient.connect();
        String query = "?keep_descendants=" + keepDescendants;
        Ids.parse(token)
                .ifPresentOrElse(
                        id -> api.send("DELETE", "/tokens/" + id + query, null),
                        () -> api.send("POST", "/tokens/revoke" + query, Map.of("token", token)));
        System.out.println(keepDescendants ? "Revoked." : "Revoked, with any keys and tokens that were made with it.");
    }
}
