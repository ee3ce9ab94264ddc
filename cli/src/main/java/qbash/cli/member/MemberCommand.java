package qbash.cli.member;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import qbash.cli.CommandException;
import qbash.cli.api.EditReport;
import qbash.cli.api.Output;
import qbash.cli.api.QbashClient;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.signin.SignInMessages;

@Command(name = "member", description = "The organization's people and service accounts.")
public final class MemberCommand {
    record NewMember(@Nullable String email, @Nullable String name, String role, boolean serviceAccount) {}

    @Command(name = "list", description = "List them.")
    void list(@Mixin Output output) {
        output.table(
                QbashClient.connect().get("/members", JsonNode.class),
                "name",
                "email",
                "role",
                "service_account",
                "active",
                "joined_at");
    }

    @Command(
            name = "add",
            description = "Add a person by email address and print their invitation, or add a service account by name.")
    void add(
            @Parameters(paramLabel = "MEMBER") String member,
            @Option(names = "--service-account", description = "It is no person.") boolean service,
            @Option(names = "--administrator", description = "Let them manage everything.") boolean administrator) {
        QbashClient.connect()
                .send(
                        "POST",
                        "/members",
                        new NewMember(
                                service ? null : member,
                                service ? member : null,
                                administrator ? "administrator" : "member",
                                service));
        System.err.println("Added " + member + ".");
        if (!service) {
            QbashClient.connect().signInLink(member).ifPresent(MemberCommand::print);
        }
    }

    @Command(name = "link", description = "Print a link with which a person chooses a password, or a new one.")
    void link(@Parameters(paramLabel = "MEMBER") String member) {
        print(QbashClient.connect()
                .signInLink(member)
                .orElseThrow(() -> new CommandException("Passwords are turned off here.")));
    }

    private static void print(SignInMessages.Link link) {
        System.err.println("Send them this link. It works once, until " + link.expiresAt() + ".");
        System.out.println(link.url());
    }

    @Command(
            name = "reset-second-factor",
            description = "Remove the second factor from a person's password, when they have lost it.")
    void resetSecondFactor(@Parameters(paramLabel = "MEMBER") String member) {
        QbashClient.connect().send("DELETE", "/members/" + QbashClient.segment(member) + "/second-factor", null);
        System.err.println(member + " has no second factor now, and can set up a new one after signing in.");
    }

    @Command(
            name = "deactivate",
            description = "Stop a member's sessions, keys, apps and triggers. Nothing is deleted.")
    void deactivate(@Parameters(paramLabel = "MEMBER") String member) {
        setActive(member, false);
        System.err.println("Deactivated " + member + ". To undo that, use `member reactivate`.");
    }

    @Command(name = "reactivate", description = "Give a deactivated member all their access back.")
    void reactivate(@Parameters(paramLabel = "MEMBER") String member) {
        setActive(member, true);
        System.err.println("Reactivated " + member + ".");
    }

    private static void setActive(String member, boolean active) {
        QbashClient.connect().send("PATCH", "/members/" + QbashClient.segment(member), Map.of("active", active));
    }

    @Command(name = "remove", description = "Remove a member. If anything depends on them, this lists it and stops.")
    void remove(
            @Parameters(paramLabel = "MEMBER") String member,
            @Option(
                            names = "--transfer-to",
                            paramLabel = "MEMBER",
                            description = "Who takes over what they own and lend.")
                    @Nullable
                    String successor,
            @Option(names = "--force", description = "Let what uses their access stop. You get what they own.")
                    boolean force,
            @Option(names = "--dry-run", description = "Show what would change, and change nothing.") boolean dryRun) {
        String path = "/members/%s?force=%s&dry_run=%s%s"
                .formatted(
                        QbashClient.segment(member),
                        force,
                        dryRun,
                        successor == null ? "" : "&transfer_to=" + QbashClient.segment(successor));
        try {
            Json.read(QbashClient.connect().send("DELETE", path, null), EditReport.class)
                    .print(warnings ->
                            warnings.stream().map(Violation::toString).toList());
        } catch (QbashException refusal) {
            refusal.violations().forEach(System.err::println);
            throw refusal.violations().isEmpty() ? refusal : new CommandException(member + " was not removed.");
        }
    }
}
