package qbash.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** ArchUnit cannot see a dependency that is only in a query's text. */
class TableOwnershipTest {
    private static final Path SOURCES = Path.of("src/main/java/qbash/registry");
    private static final Pattern STRING = Pattern.compile("(?s)\"\"\".*?\"\"\"|\"(?:[^\"\\\\\n]++|\\\\.)*+\"");
    private static final Pattern TABLE = Pattern.compile("\\b(?:from|join|into|update)\\s+(\\w+)");

    /** A feature's tables and views, and the entities by which HQL names them. */
    private static final Map<String, String> OWNED = Map.ofEntries(
            Map.entry("shared/outbox", "outbox"),
            Map.entry("identity/organization", "organization person member OrganizationRow PersonRow MemberRow"),
            Map.entry("identity/edit", "organization_change"),
            Map.entry("identity/member", "organization_group"),
            Map.entry("identity/scim", "scim_user scim_group"),
            Map.entry("identity/audit", "audit_entry"),
            Map.entry("catalog/resource", "resource Resource OperationSource Server"),
            Map.entry("catalog/project", "Resource"),
            Map.entry("catalog/folder", "Folder folder_notice"),
            Map.entry("catalog/account", "resource account_check api_description"),
            Map.entry("catalog/server", "resource"),
            Map.entry("catalog/guardrail", "resource"),
            Map.entry("catalog/app", "resource App app_revision app_page_error"),
            Map.entry("execution/record", "app_record"),
            Map.entry(
                    "catalog/task", "resource Task task_revision TaskRevision task_trigger TriggerRow webhook_address"),
            Map.entry("catalog/manifest", "manifest_record pruned_item"),
            Map.entry("catalog/file", "file FileRow file_part"),
            Map.entry(
                    "execution/run",
                    "run Run task_state run_payload run_output_part run_log_line run_step run_blocked_write run_to_mask run_question open_question open_permission run_checkpoint run_usage run_usage_progress"),
            Map.entry("execution/approval", "approval approval_now"),
            Map.entry("execution/hosting", "hosted_server hosted_file hosted_chunk"),
            Map.entry("execution/alert", "alert alert_summary inbox_entry"),
            Map.entry("execution/calllog", "tool_call resource_call"),
            Map.entry("execution/usage", "model_usage"),
            Map.entry("tools/builder", "build_session"));

    @Test
    void aTableIsQueriedOnlyByTheFeatureThatOwnsIt() throws IOException {
        try (Stream<Path> files = Files.walk(SOURCES)) {
            assertThat(files.filter(file -> file.toString().endsWith("Repository.java"))
                            .flatMap(TableOwnershipTest::foreignTables))
                    .containsExactlyInAnyOrder(
                            // A run's start and end take no more statements than they must.
                            "RunPayloadRepository.java: resource",
                            "InboxRepository.java: member",
                            "InboxRepository.java: resource",
                            // Approvals depend on alerts, and a held call lapses by time, with no event.
                            "InboxRepository.java: approval_now",
                            // Leases are renewed each second, and an account's entity has all its tools.
                            "HostedServerRepository.java: resource",
                            // The autoscaler's counts have to be of one moment.
                            "RunQueueRepository.java: approval_now",
                            // A call may be recorded after its account or guardrail has gone.
                            "ResourceCallRepository.java: resource",
                            // An approval is taken over in one statement, so that only one step gets it.
                            "ApprovalRepository.java: run_checkpoint");
        }
    }

    private static Stream<String> foreignTables(Path file) {
        Set<String> all = OWNED.values().stream()
                .flatMap(names -> Stream.of(names.split(" ")))
                .collect(Collectors.toSet());
        List<String> own =
                List.of(OWNED.getOrDefault(SOURCES.relativize(file).getParent().toString(), "")
                        .split(" "));
        try {
            return STRING.matcher(Files.readString(file))
                    .results()
                    .flatMap(string -> TABLE.matcher(string.group()).results())
                    .map(table -> table.group(1))
                    .filter(table -> all.contains(table) && !own.contains(table))
                    .distinct()
                    .map(table -> file.getFileName() + ": " + table);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
