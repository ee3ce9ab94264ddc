package qbash.registry.execution.conversation;

import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Results;
import qbash.contracts.model.Agent;
import qbash.contracts.model.AgentMessages;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.RunCause;
import qbash.contracts.operation.RunMode;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Ids;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunRepository;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;

/** What an agent with memory keeps, apart for each person. Only that person and their own runs can read it. */
@Singleton
@Transactional
public class NoteService {
    private static final int MAX_NOTES = 1_000;
    private static final int SHOWN_AT_ONCE = 20;

    private final NoteRepository notes;
    private final RunRepository runs;
    private final MemberRepository members;
    private final ResourceRepository resources;

    NoteService(NoteRepository notes, RunRepository runs, MemberRepository members, ResourceRepository resources) {
        this.notes = notes;
        this.runs = runs;
        this.members = members;
        this.resources = resources;
    }

    /** A parent's script would see them, and behind a trigger there is no person. */
    boolean areOpenTo(Run run) {
        Agent agent = runs.revision(run).definition().agent();
        return agent != null
                && agent.memory()
                && run.policy().mode() == RunMode.LIVE
                && run.origin().cause() == RunCause.CALL
                && run.policy().personal();
    }

    List<AgentMessages.Note> latest(Run run) {
        return notes.findLatest(ownerOf(run), Optional.empty(), SHOWN_AT_ONCE);
    }

    public AgentMessages.Note remember(Attempt attempt, String text) {
        NoteRepository.Owner owner = ownerOf(runs.hold(attempt));
        if (notes.count(owner) >= MAX_NOTES) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "You have %d notes about this person, which is the limit. Forget some first.".formatted(MAX_NOTES));
        }
        return notes.add(owner, StoredText.clean(text));
    }

    public Results<AgentMessages.Note> recall(Attempt attempt, String words) {
        return Results.all(notes.search(ownerOf(runs.hold(attempt)), StoredText.clean(words), SHOWN_AT_ONCE));
    }

    public void forget(Attempt attempt, String noteId) {
        delete(ownerOf(runs.hold(attempt)), noteId);
    }

    private NoteRepository.Owner ownerOf(Run run) {
        if (!areOpenTo(run)) {
            throw new QbashException(ErrorCode.FORBIDDEN, "Only a real run that a person starts keeps notes.");
        }
        return new NoteRepository.Owner(run.taskId(), run.starter().personId());
    }

    public Results<AgentMessages.Note> list(Caller caller, String task, Paging paging) {
        return paging.page(
                notes.findLatest(
                        ownerOf(caller, task), paging.after(ConversationRepository.Position.class), paging.toRead()),
                note -> new ConversationRepository.Position(note.createdAt(), note.noteId()),
                note -> note);
    }

    public void delete(Caller caller, String task, String noteId) {
        delete(ownerOf(caller, task), noteId);
    }

    public void deleteAll(Caller caller, String task) {
        notes.deleteAll(ownerOf(caller, task));
    }

    private void delete(NoteRepository.Owner owner, String noteId) {
        if (!Ids.parse(noteId).map(id -> notes.delete(owner, id)).orElse(false)) {
            throw new QbashException(ErrorCode.NOT_FOUND, "There is no note with this id.");
        }
    }

    private NoteRepository.Owner ownerOf(Caller caller, String task) {
        UUID taskId = AgentLookup.require(
                resources,
                members.require(caller),
                task,
                id -> notes.count(new NoteRepository.Owner(id, caller.personId())) > 0);
        return new NoteRepository.Owner(taskId, caller.personId());
    }
}
