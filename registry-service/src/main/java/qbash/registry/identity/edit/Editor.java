package qbash.registry.identity.edit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.vertx.core.Future;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.hibernate.Session;
import qbash.contracts.connector.ConnectorApi;
import qbash.contracts.connector.ConnectorMessages.Discover;
import qbash.contracts.connector.ConnectorMessages.Discovery;
import qbash.contracts.connector.VaultApi;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.Json;
import qbash.contracts.service.Caller;
import qbash.registry.identity.audit.AuditEvent;
import qbash.registry.identity.audit.AuditTrail;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Reference;
import qbash.registry.shared.client.ScriptChecker;
import qbash.runtime.concurrent.Blocking;
import qbash.runtime.transport.ApiClient;

/** Carries out an edit, all of it or none: in the registry, the token service and the audit trail. */
@Singleton
public class Editor {
    /** The keys whose new values the audit trail keeps. The rest, scripts and texts, it only names. */
    private static final Set<String> AUDITED_KEYS = Set.of(
            "name",
            "slug",
            "owner",
            "access",
            "project",
            "shares",
            "url",
            "headers",
            "connector",
            "command",
            "args",
            "hosts",
            "directories",
            "supervision",
            "trust_changes",
            "model",
            "allowed_connectors",
            "tools",
            "uses",
            "status",
            "read_only",
            "data_logging",
            "guardrails",
            "checks",
            "organization_wide",
            "triggers",
            "type",
            "sources",
            "groups",
            "role",
            "require_second_factor",
            "caps",
            "added",
            "removed",
            "active",
            "service_account");

    /** Makes the changes, and says how to answer once they are known to hold. It may be rolled back and run again. */
    @FunctionalInterface
    public interface Work<T> {
        Function<EditReport, T> perform(Edit edit);
    }

    /** Ends a try at an edit, so that no transaction is open while other services take their time to answer. */
    private static final class AnswersNeededException extends RuntimeException {

        final transient List<Discover> upstreams;

        AnswersNeededException(List<Discover> upstreams) {
            super(null, null, false, false);

            this.upstreams = upstreams;
        }
    }

    private final ChangeCoordinator changes;
    private final ScriptChecker checker;
    private final MemberRepository members;
    private final Session session;
    private final AuditTrail trail;
    private final Event<CredentialsChanged> credentialsChanged;
    private final VaultApi vault;
    private final ApiClient<ConnectorApi> connectors;
    private final AuditDescriber describer;
    private final ScriptTester tester;

    Editor(
            ChangeCoordinator changes,
            ScriptChecker checker,
            MemberRepository members,
            Session session,
            AuditTrail trail,
            Event<CredentialsChanged> credentialsChanged,
            VaultApi vault,
            ApiClient<ConnectorApi> connectors,
            AuditDescriber describer,
            ScriptTester tester) {
        this.changes = changes;
        this.checker = checker;
        this.members = members;
        this.session = session;
        this.trail = trail;
        this.credentialsChanged = credentialsChanged;
        this.vault = vault;
        this.connectors = connectors;
        this.describer = describer;
        this.tester = tester;
    }

    public EditReport report(Caller caller, boolean dryRun, Consumer<Edit> work) {
        return edit(caller, dryRun, edit -> {
            work.accept(edit);
            return report -> report;
        });
    }

    public <T> T edit(Caller caller, boolean dryRun, Work<T> work) {
        return edit(caller, dryRun, ChangeCoordinator.Locking.FIRST, work);
    }

    /** For an edit of any size. Others go on while it is made, since it takes the organization's lock only at its end. */
    public <T> T editInBulk(Caller caller, boolean dryRun, Work<T> work) {
        return edit(caller, dryRun, ChangeCoordinator.Locking.LAST, work);
    }

    private <T> T edit(Caller caller, boolean dryRun, ChangeCoordinator.Locking locking, Work<T> work) {
        PendingScripts scripts = new PendingScripts();
        Map<String, Discovery> discoveries = new HashMap<>();
        List<Violation> failedTests = new ArrayList<>();
        Function<ChangeAttempt, T> tryOnce = attempt -> {
            Edit edit =
                    new Edit(members.directory(attempt.member()), new PendingCredentials(discoveries), scripts, dryRun);
            Function<EditReport, T> answer = perform(work, edit, !dryRun && discoveries.isEmpty());
            failedTests.clear();
            failedTests.addAll(edit.failedTests());
            return dryRun ? answer.apply(preview(edit)) : carryOut(edit, attempt, answer);
        };
        while (true) {
            try {
                T result = dryRun ? changes.dryRun(caller, locking, tryOnce) : changes.commit(caller, locking, tryOnce);
                if (!failedTests.isEmpty()) {
                    throw new QbashException(
                            ErrorCode.TESTS_FAILED,
                            "Not all of it was published: " + Violation.join(failedTests),
                            failedTests);
                }
                return result;
            } catch (AnswersNeededException needed) {
                scripts.runTests(tester, caller);
                // Reading an upstream's tools sends it secrets, so everything else is checked first.
                if (scripts.ask(checker)) {
                    discoveries.putAll(discover(needed.upstreams));
                }
            }
        }
    }

    private static <T> Function<EditReport, T> perform(Work<T> work, Edit edit, boolean readsUpstreams) {

        Function<EditReport, T> answer;
        try {
            answer = work.perform(edit);
            edit.root().refuseIfFaulty();
        } catch (QbashException refusal) {
            // The author is told of syntax errors together with the other faults.
            throw refusal.violations().isEmpty() || !edit.scripts().hasQuestions()
                    ? refusal
                    : new AnswersNeededException(List.of());
        }
        // A hosted server is read at the versions that will be saved.
        List<Discover> upstreams = readsUpstreams && !edit.scripts().awaitsVersions()
                ? edit.credentials().wanted()
                : List.of();
        if (edit.scripts().hasQuestions() || edit.scripts().awaitsTests() || !upstreams.isEmpty()) {
            throw new AnswersNeededException(upstreams);
        }
        return answer;
    }

    /** All at once, and outside any transaction, since an upstream may take its time. */
    private Map<String, Discovery> discover(List<Discover> wanted) {
        Map<String, Future<Discovery>> pending = wanted.stream()
                .collect(Collectors.toMap(Discover::name, request -> connectors.call(api -> api.discover(request))));
        return pending.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> Blocking.await(entry.getValue())));
    }

    private EditReport preview(Edit edit) {
        return report(edit, edit.conclude(tellTokenService(edit, true)), true);
    }

    /** The token service cannot roll back, so it is told only once Postgres has taken our half and the lock is held. */
    private <T> T carryOut(Edit edit, ChangeAttempt attempt, Function<EditReport, T> answer) {
        if (attempt.lockedFirst()) {
            session.flush();
        }
        Set<UUID> newCredentials = tellTokenService(edit, !attempt.lockedFirst());
        if (!newCredentials.isEmpty()) {
            credentialsChanged.fire(new CredentialsChanged(edit.editor().organizationId(), newCredentials));
        }
        List<Edit.Entry> entries = edit.conclude(newCredentials);
        List<Edit.Entry> changed = entries.stream()
                .filter(entry -> entry.change().action() != Change.Action.UNCHANGED)
                .toList();
        changed.forEach(entry -> audit(entry, edit));
        T result = answer.apply(report(edit, entries, false));
        changed.forEach(entry -> edit.noteWritten(entry.change().id()));
        attempt.finish(edit.writtenIds(), scopeOf(changed));
        if (!attempt.lockedFirst()) {
            var _ = tellTokenService(edit, false);
        }
        return result;
    }

    /** Returns the resources whose credential differs from the stored one. */
    private Set<UUID> tellTokenService(Edit edit, boolean dryRun) {
        return edit.credentials()
                .change(edit.editor().organizationId(), dryRun)
                .map(change -> vault.change(change).changedIds())
                .orElse(Set.of());
    }

    private static EditReport report(Edit edit, List<Edit.Entry> entries, boolean dryRun) {
        return new EditReport(
                dryRun,
                entries.stream().map(Edit.Entry::change).toList(),
                edit.root().warnings());
    }

    private static ChangeAttempt.Scope scopeOf(List<Edit.Entry> changed) {
        List<Change.Action> others = changed.stream()
                .filter(entry -> !(entry.subject() instanceof Editable))
                .map(entry -> entry.change().action())
                .toList();
        if (others.contains(Change.Action.DELETED)) {
            return ChangeAttempt.Scope.EVERYTHING;
        }
        return others.isEmpty() ? ChangeAttempt.Scope.RESOURCES : ChangeAttempt.Scope.ORGANIZATION;
    }

    private void audit(Edit.Entry entry, Edit edit) {
        Change change = entry.change();
        ObjectNode details = Json.object();
        if (change.action() != Change.Action.DELETED) {
            details = entry.subject() instanceof Editable subject
                    ? describer.describeForAudit(subject, edit.directory())
                    : Json.object((Record) entry.subject());
            details.retain(AUDITED_KEYS);
        } else if (edit.hasPruned(change.id())) {
            details.put("pruned", true);
        }
        if (change.action() == Change.Action.UPDATED) {
            details.retain(change.changed());
        }
        Reference reference = new Reference(change.kind(), change.name(), change.id());
        trail.record(
                edit.editor().organizationId(),
                edit.actorId(),
                new AuditEvent(
                        AuditEvent.Action.valueOf(change.action().name()), reference, null, change.changed(), details));
    }
}
