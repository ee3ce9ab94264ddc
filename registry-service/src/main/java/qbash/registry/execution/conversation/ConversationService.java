package qbash.registry.execution.conversation;

import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.file.FileReference;
import qbash.contracts.json.JsonText;
import qbash.contracts.json.Results;
import qbash.contracts.run.RunStatus;
import qbash.contracts.run.RunView;
import qbash.contracts.service.Caller;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.execution.run.RunReader;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;
import qbash.registry.shared.storage.BatchedUpdates;
import qbash.runtime.concurrent.BestEffort;

/** Conversations as their people see them. Nobody else does, not even an administrator. */
@Singleton
public class ConversationService {
    public record Entry(UUID conversationId, String title, Instant updatedAt) {}

    /** While it goes on, its reply is what the model has written so far. */
    public record TurnView(
            UUID executionId,
            Instant createdAt,
            String message,
            List<FileReference> attachments,
            RunStatus status,
            @Nullable JsonText plan,
            RunView.@Nullable Progress progress,
            @Nullable String reply,
            @Nullable String error,
            List<FileReference> files) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final ConversationRepository conversations;
    private final TurnRepository turns;
    private final RunReader runs;
    private final ConversationSettings settings;

    ConversationService(
            MemberRepository members,
            ResourceRepository resources,
            ConversationRepository conversations,
            TurnRepository turns,
            RunReader runs,
            ConversationSettings settings) {
        this.members = members;
        this.resources = resources;
        this.conversations = conversations;
        this.turns = turns;
        this.runs = runs;
        this.settings = settings;
    }

    @Transactional
    public Results<Entry> list(Caller caller, String task, Paging paging) {
        return paging.page(
                conversations.findLatest(
                        caller,
                        AgentLookup.require(
                                resources, members.require(caller), task, id -> conversations.existsFor(caller, id)),
                        paging),
                conversation -> new ConversationRepository.Position(conversation.updatedAt, conversation.id),
                conversation -> new Entry(conversation.id, conversation.title, conversation.updatedAt));
    }

    @Transactional
    public Results<TurnView> turns(Caller caller, String id, Paging paging) {
        Conversation conversation =
                conversations.require(members.require(caller).asCaller(), id, LockModeType.NONE);
        return paging.page(
                turns.findLatest(conversation.id, paging),
                turn -> new ConversationRepository.Position(turn.createdAt, turn.runId),
                turn -> view(caller, turn));
    }

    private TurnView view(Caller caller, Turn turn) {
        RunStatus status = turn.status;
        RunView.Progress progress = null;
        if (status == null) {
            RunView run = runs.view(caller, turn.runId, false);
            // It may have ended since the turn was read, and its reply would then be missing.
            status = run.status().isFinal() ? RunStatus.RUNNING : run.status();
            progress = run.progress();
        }
        return new TurnView(
                turn.runId,
                turn.createdAt,
                turn.message,
                turn.attachments,
                status,
                turn.plan == null ? null : new JsonText(turn.plan),
                progress,
                turn.reply,
                turn.error,
                turn.files);
    }

    @Transactional
    public void delete(Caller caller, String id) {
        conversations.delete(
                conversations.require(members.require(caller).asCaller(), id, LockModeType.PESSIMISTIC_WRITE));
    }

    @Scheduled(
            every = "1h",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        BestEffort.attempt(
                "Old conversations are still there.",
                () -> BatchedUpdates.repeat(
                        () -> conversations.deleteSomeIdleSince(Instant.now().minus(settings.retention()))));
    }
}
