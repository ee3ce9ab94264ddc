package qbash.registry.execution.conversation;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.model.AgentMessages;
import qbash.contracts.operation.Attempt;
import qbash.contracts.run.RunMessages;
import qbash.contracts.run.RunStatus;
import qbash.contracts.service.Caller;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.file.FileService;
import qbash.registry.catalog.file.StoredFile;
import qbash.registry.execution.run.Conversations;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunEnded;
import qbash.registry.execution.run.RunRepository;

/** Keeps conversations in step with the runs that are their turns. */
@Singleton
@Transactional
public class TurnService implements Conversations {
    private final ConversationRepository conversations;
    private final TurnRepository turns;
    private final RunRepository runs;
    private final FileService files;
    private final NoteService notes;

    TurnService(
            ConversationRepository conversations,
            TurnRepository turns,
            RunRepository runs,
            FileService files,
            NoteService notes) {
        this.conversations = conversations;
        this.turns = turns;
        this.runs = runs;
        this.files = files;
        this.notes = notes;
    }

    @Override
    public Continued require(Caller starter, UUID taskId, String id) {
        Conversation conversation = conversations.require(starter, id, LockModeType.PESSIMISTIC_WRITE);
        if (!conversation.taskId.equals(taskId)) {
            throw ConversationRepository.notFound();
        }
        turns.findUnfinished(conversation.id).ifPresent(turn -> {
            throw new QbashException(
                    ErrorCode.IN_USE,
                    "The agent is still working on the last message. Wait for the run %s, or stop it."
                            .formatted(turn.runId));
        });
        return new Continued(conversation.id, turns.findLatestFiles(conversation.id));
    }

    @Override
    public void addTurn(UUID conversationId, Run run, JsonNode inputs) {
        Turn turn = new Turn(run.id(), conversationId, inputs);
        conversations
                .findByIdOptional(conversationId)
                .ifPresentOrElse(
                        conversation -> conversation.updatedAt = turn.createdAt,
                        () -> conversations.persistAndFlush(
                                new Conversation(conversationId, run.starter(), run.taskId(), turn.message)));
        turns.persist(turn);
    }

    @Override
    public void showPartialReply(RunMessages.PartialReply reply) {
        turns.storePartialReply(reply.runId(), StoredText.clean(reply.text()));
    }

    public AgentMessages.Beginning begin(Attempt attempt) {
        Run run = runs.hold(attempt);
        Optional<Turn> turn = turns.findByIdOptional(run.id());
        boolean keepsNotes = notes.areOpenTo(run);
        return new AgentMessages.Beginning(
                turn.map(found -> conversations.findById(found.conversationId).history())
                        .orElse(List.of()),
                turn.isPresent(),
                keepsNotes,
                keepsNotes ? notes.latest(run) : List.of());
    }

    public void save(Attempt attempt, AgentMessages.Save saved) {
        turnOf(attempt).ifPresent(turn -> turn.messages = Json.text(saved.messages()));
    }

    public void showPlan(Attempt attempt, AgentMessages.PlanProgress progress) {
        turnOf(attempt).ifPresent(turn -> turn.plan = Json.text(progress.steps()));
    }

    /** Its person may have deleted the conversation meanwhile. */
    private Optional<Turn> turnOf(Attempt attempt) {
        return turns.findByIdOptional(runs.hold(attempt).id());
    }

    void runEnded(@Observes RunEnded event) {
        Run run = event.run();
        if (run.isTurn()) {
            turns.findByIdOptional(run.id())
                    .ifPresent(turn -> conversations
                            .findByIdOptional(turn.conversationId, LockModeType.PESSIMISTIC_WRITE)
                            .ifPresent(conversation -> {
                                if (run.status() == RunStatus.SUCCESS && turn.messages != null) {
                                    conversation.messages = turn.messages;
                                } else {
                                    conversation.noteFailedTurn(turn.message);
                                }
                                turn.end(
                                        run,
                                        event.output(),
                                        files.ofRun(run.id()).stream()
                                                .filter(file -> !file.intermediate())
                                                .map(StoredFile::reference)
                                                .toList());
                            }));
        }
    }
}
