package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Question;
import qbash.contracts.operation.Attempt;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Ids;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;

/** The questions that agents put to whoever started their run. */
@Singleton
@Transactional
public class QuestionService {
    /** For one member. Each keeps a run waiting on some runner. */
    private static final int MAX_OPEN = 10;

    private final RunRepository runs;
    private final MemberRepository members;
    private final RunEventPublisher publisher;
    private final RunSettings settings;
    private final QuestionRepository questions;
    private final Event<QuestionAsked> asked;

    QuestionService(
            RunRepository runs,
            MemberRepository members,
            RunEventPublisher publisher,
            RunSettings settings,
            QuestionRepository questions,
            Event<QuestionAsked> asked) {
        this.runs = runs;
        this.members = members;
        this.publisher = publisher;
        this.settings = settings;
        this.questions = questions;
        this.asked = asked;
    }

    /** An attempt asks again and again with the same step, until this gives the answer. */
    public Optional<JsonText> ask(Attempt attempt, int step, Question question) {
        Run run = runs.hold(attempt);
        if (runs.isUnattended(run)) {
            throw new QbashException(
                    ErrorCode.FORBIDDEN, "A trigger started this run, so there is nobody to ask. Decide for yourself.");
        }
        Optional<QuestionRow> stored = questions.findAtStep(attempt, step);
        if (stored.isEmpty()) {
            insert(run, step, question);
        } else if (stored.get().answer == null && stored.get().expiresAt.isBefore(Instant.now())) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Nobody answered in time. Go on without the answer, or say why you cannot.");
        }
        return stored.map(row -> row.answer).map(JsonText::new);
    }

    private void insert(Run run, int step, Question question) {
        long open = questions.countOpen(run.starter());
        if (open >= MAX_OPEN) {
            throw new QbashException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The person has %d questions open already, which is the limit. Decide for yourself."
                            .formatted(MAX_OPEN));
        }
        questions.persist(new QuestionRow(run, step, question, Instant.now().plus(settings.questionLife())));
        publisher.wake(run.rootId());
        asked.fire(new QuestionAsked(runs.findById(run.rootId())));
    }

    /** Whether any of the member's runs of a task waits for their answer. */
    public boolean waitsFor(Member starter, UUID taskId) {
        return questions.hasOpen(starter, taskId);
    }

    /**
     * Returns the id of the run that the caller started.
     *
     * @param serverId the custom server that is called, whose tokens answer only for the runs that it started
     */
    public UUID answer(Caller caller, @Nullable UUID serverId, String gateId, JsonNode value) {
        Member member = members.require(caller);
        return Ids.parse(gateId)
                .flatMap(id -> questions.answer(id, member, serverId, value))
                .orElseThrow(() -> new QbashException(
                        ErrorCode.NOT_FOUND,
                        "No run of yours has an open question with this gate_id. It may have been answered already."));
    }
}
