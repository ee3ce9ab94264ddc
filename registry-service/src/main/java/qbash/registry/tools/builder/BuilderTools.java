package qbash.registry.tools.builder;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInResult;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.error.Violation;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Chat;
import qbash.contracts.run.RunView;
import qbash.contracts.text.StoredText;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.catalog.task.Task;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunStarter;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.client.ScriptChecker;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** The builder as a person's client sees it: beginning a turn, and how the latest one stands. */
@Singleton
class BuilderTools implements ToolHandlerGroup {
    record Request(
            Optional<String> sessionId,
            Optional<String> taskId,
            Optional<String> name,
            Optional<String> description,
            Optional<String> spec,
            Optional<String> tests,
            Optional<String> message,
            Optional<Answer> answer,
            Optional<String> model,
            boolean draft) {}

    record Answer(String gateId, JsonNode value) {}

    record Follow(UUID sessionId) {}

    record View(
            UUID sessionId,
            @Nullable UUID taskId,
            @JsonUnwrapped TurnOutcome outcome,
            UUID executionId,
            Chat.@Nullable Usage usage,
            String next) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final BuildSessionRepository sessions;
    private final BuilderModelSelector models;
    private final RunStarter starter;
    private final TurnReader turns;
    private final ScriptChecker scripts;

    BuilderTools(
            MemberRepository members,
            ResourceRepository resources,
            BuildSessionRepository sessions,
            BuilderModelSelector models,
            RunStarter starter,
            TurnReader turns,
            ScriptChecker scripts) {
        this.scripts = scripts;
        this.members = members;
        this.resources = resources;
        this.sessions = sessions;
        this.models = models;
        this.starter = starter;
        this.turns = turns;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                new BuiltInTool<>("build_task", Request.class, this::answer),
                new BuiltInTool<>("revise_task", Request.class, this::answer));
    }

    @Transactional
    BuiltInResult answer(BuiltInCall call, Request arguments) {
        requireStorable(call);
        arguments.tests().flatMap(scripts::faultIn).ifPresent(fault -> {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "The builder cannot change your tests, and line %d of them is at fault: %s"
                            .formatted(fault.line(), fault.text()));
        });
        MemberDirectory directory = members.directory(call.caller());
        BuildSession session = arguments
                .sessionId()
                .map(id -> goOn(call, arguments, sessions.requireOfTask(call.caller(), id), directory))
                .orElseGet(() -> open(call, arguments, directory));
        Optional<RunView> run = turns.runOf(session);
        TurnOutcome outcome = turns.outcomeOf(session);
        session.outcomeTold = outcome.status() != TurnOutcome.Status.RUNNING;
        View view = new View(
                session.id,
                session.taskId,
                outcome,
                session.runId,
                run.map(RunView::usage).orElse(null),
                next(outcome.status()));
        return BuiltInResult.of(view)
                .about(session.runId)
                .askAgainIf(outcome.status() == TurnOutcome.Status.RUNNING, new Follow(session.id));
    }

    static void requireStorable(BuiltInCall call) {
        List<Violation> unstorable = StoredText.check(call.invocation().arguments());
        if (!unstorable.isEmpty()) {
            throw new QbashException(ErrorCode.INVALID_ARGUMENTS, Violation.join(unstorable) + ".");
        }
    }

    private BuildSession open(BuiltInCall call, Request arguments, MemberDirectory directory) {
        Task task = arguments
                .taskId()
                .map(reference -> editable(directory, reference))
                .orElse(null);
        String request = Stream.of(
                        arguments.description(),
                        arguments.spec().map(spec -> "SPEC.md:\n\n" + spec),
                        arguments.message())
                .flatMap(Optional::stream)
                .collect(Collectors.joining("\n\n"));
        if (request.isEmpty() || arguments.answer().isPresent()) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "To begin, give %s. To go on or to answer, give the session_id."
                            .formatted(
                                    task == null ? "a description or a spec" : "a message that says what to change"));
        }
        Run turn = starter.build(call.context(), models.choose(directory, arguments.model()));
        BuildSession session = new BuildSession(
                call.caller(), turn.grants().bindings().getFirst().resourceId(), turn.id());
        begin(arguments, session, turn, request, task);
        sessions.persist(session);
        return session;
    }

    private BuildSession goOn(BuiltInCall call, Request arguments, BuildSession session, MemberDirectory directory) {
        if (arguments
                .taskId()
                .filter(reference -> !editable(directory, reference).id().equals(session.taskId))
                .isPresent()) {
            throw new QbashException(ErrorCode.NOT_FOUND, "This session is not about that task.");
        }
        TurnOutcome last = turns.outcomeOf(session);
        String request = Stream.concat(reply(arguments).stream(), arguments.message().stream())
                .collect(Collectors.joining("\n\n"));
        if (request.isEmpty() && bringsNewTests(arguments, session)) {
            request = "Make the task pass these new tests.";
        } else if (request.isEmpty() || session.isRepeat(request)) {
            return session;
        }
        checkGate(arguments, last);
        if (last.status() == TurnOutcome.Status.RUNNING) {
            throw new QbashException(
                    ErrorCode.IN_USE,
                    "The builder is still at work. Wait for it with the session_id alone, or stop it by giving cancel_run the execution_id %s."
                            .formatted(session.runId));
        }
        session.end(last);
        Optional<String> model = arguments
                .model()
                .or(() -> resources
                        .findByIdOptional(session.modelId)
                        .map(kept -> kept.id().toString()));
        begin(
                arguments,
                session,
                starter.build(call.context(), models.choose(directory, model)),
                request,
                session.taskId == null ? null : editable(directory, session.taskId.toString()));
        return session;
    }

    private void begin(Request arguments, BuildSession session, Run turn, String request, @Nullable Task task) {

        arguments.name().filter(_ -> task == null).map(String::strip).ifPresent(name -> {
            if (!resources.isFree(ResourceKind.TASK, session.organizationId, name)) {
                throw new QbashException(
                        ErrorCode.ALREADY_EXISTS,
                        "There is a task named '%s' already. Choose another name, or change it with revise_task."
                                .formatted(name));
            }
            session.name = name;
        });
        session.begin(turn, request, task);
        session.savesDraft |= arguments.draft();
        arguments.tests().ifPresent(tests -> session.suppliedTests = tests);
    }

    private boolean bringsNewTests(Request arguments, BuildSession session) {
        Optional<String> present = Optional.ofNullable(session.suppliedTests)
                .or(() -> Optional.ofNullable(session.taskId)
                        .map(id -> ((Task) resources.findById(id)).latest().tests()));
        return arguments.tests().isPresent() && !arguments.tests().equals(present);
    }

    private static Optional<String> reply(Request arguments) {
        return arguments
                .answer()
                .map(answer -> "My answer: " + JsonText.of(answer.value()).display());
    }

    private static void checkGate(Request arguments, TurnOutcome last) {
        Optional<String> gateId = arguments.answer().map(Answer::gateId);
        if (gateId.isPresent()
                && (last.question() == null
                        || !last.question().gateId().toString().equals(gateId.get()))) {
            throw new QbashException(
                    ErrorCode.NOT_FOUND,
                    "The session has no open question with this gate_id. Call with the session_id alone to see how it stands.");
        }
    }

    private Task editable(MemberDirectory directory, String reference) {
        return (Task) resources.require(ResourceKind.TASK, directory.reader(), reference, Permission.EDIT);
    }

    private static String next(TurnOutcome.Status status) {
        return switch (status) {
            case RUNNING -> "Call again with this session_id alone.";
            case AWAITING_ANSWER ->
                "Put the question to the person. Then call again with this session_id, and an answer with the gate_id and their value.";
            case SUCCESS ->
                "Try it with preview_task. For more changes, call again with this session_id and a message.";
            case UNCHANGED -> "Nothing was changed. To try again, call with this session_id and a message.";
            case FAILED ->
                "The task is not ready. Call again with this session_id and a message to go on, or write it yourself with save_task.";
        };
    }
}
