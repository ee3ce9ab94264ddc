package qbash.registry.execution.alert;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.UUID;
import qbash.contracts.connector.AccountState;
import qbash.contracts.json.Results;
import qbash.registry.catalog.account.Account;
import qbash.registry.catalog.resource.Resource;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.server.Server;
import qbash.registry.execution.run.QuestionService;
import qbash.registry.identity.organization.Member;
import qbash.registry.shared.api.Paging;

/** A notice that asks for something is marked as read once that is no longer needed, whoever or whatever saw to it. */
@Singleton
@Transactional
class InboxService {
    private final InboxRepository inbox;
    private final ResourceRepository resources;
    private final QuestionService questions;

    InboxService(InboxRepository inbox, ResourceRepository resources, QuestionService questions) {
        this.inbox = inbox;
        this.resources = resources;
        this.questions = questions;
    }

    Results<InboxRepository.Entry> list(Member member, boolean withRead, Paging paging) {
        inbox.listUnread(member).stream()
                .filter(entry -> !stillHolds(entry, member))
                .forEach(inbox::settle);
        return inbox.list(member, withRead, paging);
    }

    private boolean stillHolds(InboxRepository.Unread entry, Member member) {
        UUID subjectId = entry.subjectId();
        return switch (Notice.Kind.valueOf(entry.kind())) {
            case APPROVAL_WAITING -> inbox.hasWaitingCalls(subjectId);
            case QUESTION_WAITING -> questions.waitsFor(member, subjectId);
            case NEEDS_RECONNECTION ->
                resources.findById(subjectId) instanceof Account account
                        && account.accountState() == AccountState.NEEDS_RECONNECTION;
            case TOOLS_CHANGED -> holdsToolsBack(resources.findById(subjectId));
            case RUN_FAILED, SCHEDULE_MISSED, CHANGE_MISSED, ALERT_FAILED -> true;
        };
    }

    private boolean holdsToolsBack(Resource holder) {
        return holder instanceof Server server
                ? resources.sources(server.organizationId(), server.delegations()).values().stream()
                        .anyMatch(source -> !server.toolChanges(source).isEmpty())
                : holder instanceof Account account && !account.toolChanges().isEmpty();
    }
}
