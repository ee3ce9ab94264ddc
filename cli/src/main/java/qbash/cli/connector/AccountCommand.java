package qbash.cli.connector;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.EditReport;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.cli.api.TablePrinter;
import qbash.cli.api.TerminalText;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.text.Urls;

@Command(name = "account", description = "Connector accounts. Define them in a manifest, or import them.")
public final class AccountCommand {
    @Command(description = "List the accounts that you may use, and their states.")
    void list(@Mixin Output output) {
        output.table(
                QbashClient.connect().list("/accounts?limit=1000"),
                "name",
                "type",
                "state",
                "allowed",
                "owner",
                "problem");
    }

    @Command(description = "List the services that an account can name as its connector, and the fields of each.")
    void catalog(@Mixin Output output) {
        JsonNode catalog = QbashClient.connect().get("/connectors", JsonNode.class);
        output.print(catalog, () -> printCatalog(catalog));
    }

    private static void printCatalog(JsonNode catalog) {
        catalog.path("results")
                .forEach(entry -> ((ObjectNode) entry)
                        .set("fields", Json.tree(entry.path("fields").findValuesAsText("name"))));
        TablePrinter.print(catalog, "id", "category", "allowed", "fields", "description");
        System.err.println("An OAuth app of your own needs the redirect URL "
                + catalog.path("redirect_url").asText());
    }

    @Command(description = "Switch an account on and read its tools. If it needs a sign-in, print the link to that.")
    int connect(@Parameters(paramLabel = "ACCOUNT") String name) {
        return report(act(name, "connect"));
    }

    @Command(description = "Switch an account off, end its calls, and revoke its OAuth sign-ins. It keeps its keys.")
    void disconnect(@Parameters(paramLabel = "ACCOUNT") String name) {
        act(name, "disconnect");
        System.out.println("Disconnected.");
    }

    @Command(description = "Read an account's tools again.")
    int refresh(@Parameters(paramLabel = "ACCOUNT") String name) {
        return report(act(name, "refresh"));
    }

    @Command(description = "List an account's tools, how each is set, and what uses the account.")
    void show(@Parameters(paramLabel = "ACCOUNT") String name, @Mixin Output output) {
        JsonNode account = QbashClient.connect().get("/accounts/" + QbashClient.segment(name), JsonNode.class);
        output.print(account, () -> printAccount(account));
    }

    private static void printAccount(JsonNode account) {
        if (account.has("tool_states")) {
            TablePrinter.print(
                    Json.object().set("results", account.get("tool_states")),
                    "name",
                    "enabled",
                    "writes",
                    "supervision",
                    "warning");
        } else {
            TablePrinter.print(Json.object().set("results", account.get("operations")), "name", "writes", "supervised");
        }
        System.out.println("\nState: " + account.path("state").asText());
        Optional.ofNullable(account.get("problem"))
                .ifPresent(problem -> System.out.println("Problem: " + TerminalText.oneLine(problem.asText())));
        if (!account.path("changed_tools").isEmpty()) {
            System.out.println("Some tools are new or changed. See them with `qbash tools changes --account`.");
        }
        account.path("used_by")
                .forEach(user -> System.out.printf(
                        "Used by the %s %s%n",
                        user.path("kind").asText(),
                        TerminalText.oneLine(user.path("name").asText())));
    }

    @Command(
            description =
                    "Print the last lines of a hosted server's standard error, and the hosts that it was refused.")
    void logs(@Parameters(paramLabel = "ACCOUNT") String name, @Mixin Output output) {
        JsonNode log = QbashClient.connect().get("/accounts/" + QbashClient.segment(name) + "/log", JsonNode.class);
        output.print(log, () -> printLog(log));
    }

    @Command(description = "List the latest 100 statements that were sent to a database, without their literals.")
    void queries(@Parameters(paramLabel = "ACCOUNT") String name, @Mixin Output output) {
        output.table(
                QbashClient.connect().get("/accounts/" + QbashClient.segment(name) + "/queries", JsonNode.class),
                "started_at",
                "caller",
                "status",
                "rows",
                "duration_ms",
                "statement");
    }

    private static void printLog(JsonNode log) {
        log.path("lines")
                .forEach(line -> System.out.printf(
                        "%.19sZ  %s%n",
                        line.path("time").asText(),
                        TerminalText.oneLine(line.path("text").asText())));
        log.path("refused_hosts")
                .forEach(host -> System.err.printf(
                        "It was refused %s. `qbash account allow` lets it reach a host.%n",
                        TerminalText.oneLine(host.asText())));
    }

    @Command(description = "Let a hosted server reach one more host.")
    int allow(
            @Parameters(paramLabel = "ACCOUNT") String name,
            @Parameters(paramLabel = "HOST") String host,
            @Option(
                            names = "--send",
                            paramLabel = "VARIABLE",
                            description = "Also let this variable's secret go there.")
                    @Nullable
                    List<String> variables) {
        ObjectNode account = QbashClient.connect().get("/accounts/" + QbashClient.segment(name), ObjectNode.class);
        addTo(account.withArrayProperty("hosts"), host);
        for (String variable : requireNonNullElse(variables, List.<String>of())) {
            if (!(account.path("env").path(variable).path("hosts") instanceof ArrayNode hosts)) {
                throw new CommandException("The account has no variable %s with a placeholder.".formatted(variable));
            }
            addTo(hosts, host);
        }
        return change(name, account.retain("hosts", "env"));
    }

    @Command(description = "Update a hosted server's packages to their newest versions.")
    int update(@Parameters(paramLabel = "ACCOUNT") String name) {
        return change(name, Map.of("packages", List.of()));
    }

    private static void addTo(ArrayNode hosts, String host) {
        if (hosts.valueStream().noneMatch(listed -> listed.asText().equals(host))) {
            hosts.add(host);
        }
    }

    private static int change(String name, Object changes) {
        JsonNode account = Json.read(
                QbashClient.connect().send("PATCH", "/accounts/" + QbashClient.segment(name), changes), JsonNode.class);
        account.path("warnings")
                .forEach(warning -> System.err.println("Warning: "
                        + TerminalText.oneLine(
                                Json.convert(warning, Violation.class).toString())));
        return report(account);
    }

    @Command(description = "Remove an account and its credentials.")
    void remove(
            @Parameters(paramLabel = "ACCOUNT") String name,
            @Option(names = "--force", description = "Also take it out of the servers and tasks that use it.")
                    boolean force) {
        byte[] answer = QbashClient.connect()
                .send("DELETE", "/accounts/" + QbashClient.segment(name) + "?force=" + force, null);
        Json.read(answer, EditReport.class).print(AccountCommand::lines);
    }

    @Command(
            name = "import",
            description = "Make accounts of the servers in an MCP client's config file, or of a server.json.")
    void importConfig(
            @Parameters(paramLabel = "FILE") Path file,
            @Option(names = "--dry-run", description = "Show what would be made, and make nothing.") boolean dryRun) {
        try {
            byte[] answer = QbashClient.connect()
                    .send(
                            "POST",
                            "/connectors/import?dry_run=" + dryRun,
                            HttpRequest.BodyPublishers.ofByteArray(Files.readAllBytes(file)),
                            Map.of("Content-Type", "text/plain"));
            Json.read(answer, EditReport.class).print(AccountCommand::lines);
        } catch (IOException e) {
            throw CommandException.unreadable(file, e);
        }
    }

    @Command(description = "Search the MCP registry that the operator has named.")
    void search(
            @Parameters(paramLabel = "TEXT", arity = "0..1", description = "Part of a server's name.") @Nullable
                    String text,
            @Option(names = "--cursor", paramLabel = "CURSOR", description = "Go on from the page before.") @Nullable
                    String cursor,
            @Mixin Output output) {
        JsonNode page = QbashClient.connect()
                .get(
                        "/connectors/registry?limit=50"
                                + (text == null ? "" : "&search=" + Urls.encode(text))
                                + (cursor == null ? "" : "&cursor=" + Urls.encode(cursor)),
                        JsonNode.class);
        output.print(page, () -> printServers(page));
    }

    private static void printServers(JsonNode page) {
        for (JsonNode server : page.path("results")) {
            System.out.println(TerminalText.oneLine("%s %s%s: %s"
                    .formatted(
                            server.path("name").asText(),
                            server.path("version").asText(),
                            server.path("deprecated").asBoolean() ? " (deprecated)" : "",
                            server.path("description").asText())));
            if (server.path("options").isEmpty()) {
                System.out.println("  qbash can neither reach nor host it");
            }
            for (JsonNode option : server.path("options")) {
                String inputs = option.path("inputs")
                        .valueStream()
                        .map(input -> (input.path("required").asBoolean() ? " %s" : " [%s]")
                                .formatted(input.path("name").asText()))
                        .collect(Collectors.joining());
                System.out.println("  "
                        + TerminalText.oneLine("via %s: %s%s"
                                .formatted(
                                        option.path("via").asText(),
                                        option.path("target").asText(),
                                        inputs.isEmpty() ? "" : ", with" + inputs)));
            }
        }
        if (page.has("cursor")) {
            System.err.println("There are more. Add --cursor "
                    + TerminalText.oneLine(page.path("cursor").asText()));
        } else if (page.path("results").isEmpty()) {
            System.err.println("No server's name has that in it.");
        }
    }

    @Command(description = "Make an account of a server in the MCP registry.")
    void add(
            @Parameters(paramLabel = "SERVER", description = "Its name in the registry.") String server,
            @Option(names = "--name", paramLabel = "NAME", description = "The account's name.") @Nullable String name,
            @Option(names = "--server-version", paramLabel = "VERSION", description = "By default, the latest.")
                    @Nullable
                    String version,
            @Option(
                            names = "--via",
                            paramLabel = "WAY",
                            description = "remote, npm or pypi. By default, the first of these that it has.")
                    @Nullable
                    String via,
            @Option(
                            names = "--input",
                            paramLabel = "NAME=VALUE",
                            description =
                                    "A value for one of its inputs. Leave a required key out, and set its secret afterwards.")
                    @Nullable
                    Map<String, String> inputs,
            @Option(names = "--dry-run", description = "Show what would be made, and make nothing.") boolean dryRun) {
        ObjectNode wanted = Json.object()
                .put("server", server)
                .put("name", name)
                .put("version", version)
                .put("via", via);
        wanted.set("inputs", Json.tree(requireNonNullElse(inputs, Map.of())));
        QbashClient.connect()
                .post("/connectors/registry/import?dry_run=" + dryRun, wanted.removeNulls(), EditReport.class)
                .print(AccountCommand::lines);
    }

    private static List<String> lines(List<Violation> warnings) {
        return warnings.stream().map(Violation::toString).toList();
    }

    private static JsonNode act(String name, String action) {
        return QbashClient.connect()
                .post("/accounts/" + QbashClient.segment(name) + "/" + action, Map.of(), JsonNode.class);
    }

    private static int report(JsonNode account) {
        if (account.has("connect_url")) {
            System.err.println("It needs a sign-in. Open this in a browser where you are signed in to qbash:");
            System.out.println(account.get("connect_url").asText());
            return 0;
        }
        String state = account.path("state").asText();
        if (!account.path("allowed").asBoolean()) {
            throw new CommandException("This organization's administrators do not allow its connector or host.");
        }
        if (!state.equals("connected") || account.has("problem")) {
            throw new CommandException("Its state is %s. %s"
                    .formatted(
                            state, TerminalText.oneLine(account.path("problem").asText()))
                    .strip());
        }
        System.out.printf(
                "Connected, with %d tools.%n", account.path("operations").size());
        return 0;
    }
}
