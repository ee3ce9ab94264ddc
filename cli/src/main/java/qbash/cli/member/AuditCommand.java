package qbash.cli.member;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import qbash.cli.api.QbashClient;
import qbash.contracts.json.Json;

@Command(name = "audit", description = "The audit trail.")
public final class AuditCommand {
    private static final int PAGE_SIZE = 1_000;

    enum Format {
        JSONL,
        CSV
    }

    @Command(name = "export", description = "Print its entries, newest first.")
    void export(
            @Option(
                            names = "--since",
                            paramLabel = "TIME",
                            description = "From this day in UTC, or this time, such as 2030-01-31T12:00:00Z.")
                    @Nullable
                    String since,
            @Option(names = "--until", paramLabel = "TIME", description = "Before this day or time.") @Nullable
                    String until,
            @Option(names = "--kind", paramLabel = "KIND", description = "Such as server, member or token.") @Nullable
                    String kind,
            @Option(names = "--actor", paramLabel = "MEMBER", description = "A present or former member.") @Nullable
                    String actor,
            @Option(names = "--format", defaultValue = "jsonl", description = "jsonl, which is the default, or csv.")
                    Format format) {
        QbashClient client = QbashClient.connect();
        String path = "/audit?limit=" + PAGE_SIZE + parameter("since", time(since)) + parameter("until", time(until))
                + parameter("kind", kind) + parameter("actor", actor);
        if (format == Format.CSV) {
            System.out.println(AuditCsv.HEADER);
        }
        client.forEachResult(
                path, entry -> System.out.println(format == Format.CSV ? AuditCsv.row(entry) : Json.text(entry)));
    }

    private static @Nullable String time(@Nullable String given) {
        return given == null || given.contains("T") ? given : given + "T00:00:00Z";
    }

    private static String parameter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + QbashClient.segment(value);
    }
}
