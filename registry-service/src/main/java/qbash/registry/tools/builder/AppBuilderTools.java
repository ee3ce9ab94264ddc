package qbash.registry.tools.builder;

import static java.util.Objects.requireNonNull;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInResult;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.registry.catalog.app.App;
import qbash.registry.catalog.app.AppRepository;
import qbash.registry.catalog.resource.Permission;
import qbash.registry.catalog.resource.ResourceKind;
import qbash.registry.catalog.resource.ResourceRepository;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunStarter;
import qbash.registry.identity.organization.Member;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** The App Builder as a person's client sees it. */
@Singleton
class AppBuilderTools implements ToolHandlerGroup {
    record Creation(String description, Optional<String> name, Optional<String> model) {}

    record Revision(Optional<String> buildId, Optional<String> app, Optional<String> message, Optional<String> model) {}

    record Follow(String buildId) {}

    record Decision(String buildId, boolean approved, Optional<String> feedback) {}

    record Answer(String buildId, String answer) {}

    record Asked(String question, List<String> options) {}

    enum Status {
        RUNNING("Call get_app_build, which waits for it."),
        AWAITING_APPROVAL("Show the person the plan, and give their decision to approve_app_plan."),
        AWAITING_ANSWER("Put the question to the person, and give their answer to answer_app_question."),
        SUCCESS("The person can preview the draft in the console. Viewers get it once you call publish_app."),
        UNCHANGED("Nothing was changed. To try again, call revise_app."),
        FAILED(
                "The app is not ready. Call revise_app with this build_id to go on, or write it yourself with save_task and save_app.");

        private final String next;

        Status(String next) {
            this.next = next;
        }
    }

    record View(
            UUID buildId,
            @Nullable UUID appId,
            Status status,
            String message,
            AppBuild.@Nullable Plan plan,
            @Nullable Asked question,
            @Nullable JsonText tests,
            List<String> pageErrors,
            List<String> warnings,
            UUID executionId,
            String next) {}

    private final MemberRepository members;
    private final ResourceRepository resources;
    private final BuildSessionRepository sessions;
    private final BuilderModelSelector models;
    private final RunStarter starter;
    private final TurnReader turns;
    private final AppChoices choices;
    private final AppBuildWriter writer;
    private final AppRepository apps;

    AppBuilderTools(
            MemberRepository members,
            ResourceRepository resources,
            BuildSessionRepository sessions,
            BuilderModelSelector models,
            RunStarter starter,
            TurnReader turns,
            AppChoices choices,
            AppBuildWriter writer,
            AppRepository apps) {
        this.members = members;
        this.resources = resources;
        this.sessions = sessions;
        this.models = models;
        this.starter = starter;
        this.turns = turns;
        this.choices = choices;
        this.writer = writer;
        this.apps = apps;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                tool("create_app", Creation.class, this::create),
                tool("revise_app", Revision.class, this::revise),
                tool(
                        "get_app_build",
                        Follow.class,
                        (call, build) -> sessions.requireOfApp(call.caller(), build.buildId())),
                tool("approve_app_plan", Decision.class, this::decide),
                tool("answer_app_question", Answer.class, this::answer));
    }

    /** Each says how the build stands afterwards. Only get_app_build waits, since the gateway waits by asking the same tool again. */
    private <A> BuiltInTool<A> tool(String name, Class<A> type, BiFunction<BuiltInCall, A, BuildSession> step) {
        return new BuiltInTool<>(
                name,
                type,
                (call, arguments) -> QuarkusTransaction.requiringNew().call(() -> {
                    BuilderTools.requireStorable(call);
                    View view = view(step.apply(call, arguments));
                    return BuiltInResult.of(view)
                            .about(view.executionId())
                            .askAgainIf(
                                    type == Follow.class && view.status() == Status.RUNNING,
                                    new Follow(view.buildId().toString()));
                }));
    }

    private BuildSession create(BuiltInCall call, Creation wanted) {
        Optional<String> name = wanted.name().map(String::strip);
        if (name.filter(given ->
                        !resources.isFree(ResourceKind.APP, call.caller().organizationId(), given))
                .isPresent()) {
            throw new QbashException(
                    ErrorCode.ALREADY_EXISTS,
                    "There is an app of this name already. Choose another name, or change it with revise_app.");
        }
        BuildSession session = open(call, AppBuild.NEW, wanted.description(), wanted.model());
        session.name = name.orElse(null);
        return session;
    }

    private BuildSession revise(BuiltInCall call, Revision wanted) {
        String message = wanted.message().orElse("Mend what is wrong with the app.");
        if (wanted.buildId().isEmpty()) {
            String reference = wanted.app()
                    .orElseThrow(() -> new QbashException(
                            ErrorCode.INVALID_ARGUMENTS, "Give the 'app', or the 'build_id' of an earlier build."));
            return open(
                    call,
                    AppBuild.of(resources
                            .require(ResourceKind.APP, members.require(call.caller()), reference, Permission.EDIT)
                            .id()),
                    message,
                    wanted.model());
        }
        BuildSession session = require(call, wanted.buildId().get(), Status.SUCCESS, Status.UNCHANGED, Status.FAILED);
        goOn(call, session, message, wanted.model());
        return session;
    }

    private BuildSession decide(BuiltInCall call, Decision decision) {
        BuildSession session = require(call, decision.buildId(), Status.AWAITING_APPROVAL);
        if (decision.approved()) {
            session.app = session.appBuild().approve();
        } else {
            String feedback = decision.feedback()
                    .orElseThrow(() -> new QbashException(
                            ErrorCode.INVALID_ARGUMENTS, "Say in 'feedback' what the plan should have instead."));
            goOn(
                    call,
                    session,
                    "I do not approve this plan: %s\n\n%s"
                            .formatted(
                                    Json.text(requireNonNull(session.appBuild().plan())), feedback),
                    Optional.empty());
        }
        return session;
    }

    private BuildSession answer(BuiltInCall call, Answer given) {
        BuildSession session = require(call, given.buildId(), Status.AWAITING_ANSWER);
        Member member = members.require(call.caller());
        AppChoices.Choice choice = choices.next(session.appBuild(), member).orElse(null);
        if (choice == null) {
            goOn(call, session, "My answer: " + given.answer(), Optional.empty());
            return session;
        }
        session.app = session.appBuild()
                .choose(
                        choice.key(),
                        choice.options().stream()
                                .filter(given.answer().strip()::equalsIgnoreCase)
                                .findFirst()
                                .orElseThrow(() -> new QbashException(
                                        ErrorCode.INVALID_ARGUMENTS,
                                        "The answer must be one of: %s."
                                                .formatted(String.join(", ", choice.options())))));
        if (choices.next(session.appBuild(), member).isEmpty()) {
            goOn(call, session, "I approve the plan. Build the app.", Optional.empty());
        }
        return session;
    }

    private BuildSession require(BuiltInCall call, String id, Status... expected) {
        BuildSession session = sessions.requireOfApp(call.caller(), id);
        Status status = view(session).status();
        if (!List.of(expected).contains(status)) {
            throw new QbashException(
                    ErrorCode.IN_USE,
                    "The build's status is %s. %s".formatted(Json.tree(status).asText(), status.next));
        }
        return session;
    }

    private BuildSession open(BuiltInCall call, AppBuild build, String request, Optional<String> model) {
        Run turn = starter.build(call.context(), models.choose(members.directory(call.caller()), model));
        BuildSession session = new BuildSession(
                call.caller(), turn.grants().bindings().getFirst().resourceId(), turn.id());
        session.app = build;
        begin(session, turn, request);
        sessions.persist(session);
        return session;
    }

    private void goOn(BuiltInCall call, BuildSession session, String request, Optional<String> model) {
        session.end(turns.outcomeOf(session));
        Optional<String> chosen = model.or(() -> resources
                .findByIdOptional(session.modelId)
                .map(kept -> kept.id().toString()));
        begin(session, starter.build(call.context(), models.choose(members.directory(call.caller()), chosen)), request);
    }

    /** Work that was never saved does not get to undo what someone has done to the app since. */
    private void begin(BuildSession session, Run turn, String request) {
        AppBuild build = session.appBuild();
        Map<UUID, Long> versions = writer.versionsOf(build, members.require(session.owner()));
        if (!versions.equals(build.versions())) {
            session.keep(Json.object());
        }
        session.app = (build.approved() ? build : build.planned(null)).startingFrom(versions);
        session.begin(turn, request, null);
    }

    /** A build whose page has thrown since is no success. */
    private View view(BuildSession session) {
        AppBuild build = session.appBuild();
        Member member = members.require(session.owner());
        TurnOutcome outcome = turns.outcomeOf(session);
        List<String> errors = Optional.ofNullable(build.appId())
                .flatMap(id -> resources.byId(App.class, session.organizationId, id))
                .filter(app -> app.allows(member, Permission.EDIT))
                .map(app -> apps.findPageErrors(app.latest()))
                .orElse(List.of());
        Asked asked = choices.next(build, member)
                .map(choice -> new Asked(choice.question(), choice.options()))
                .or(() -> Optional.ofNullable(outcome.question())
                        .map(question -> new Asked(question.question(), question.options())))
                .orElse(null);
        Status status = switch (outcome.status()) {
            case RUNNING -> Status.RUNNING;
            case FAILED -> Status.FAILED;
            case AWAITING_ANSWER -> Status.AWAITING_ANSWER;
            case SUCCESS, UNCHANGED ->
                !build.approved()
                        ? Status.AWAITING_APPROVAL
                        : asked != null
                                ? Status.AWAITING_ANSWER
                                : errors.isEmpty()
                                        ? Status.valueOf(outcome.status().name())
                                        : Status.FAILED;
        };
        String message = status == Status.FAILED && outcome.status() != TurnOutcome.Status.FAILED
                ? "The page threw errors in a preview."
                : asked != null ? asked.question() : outcome.message();
        return new View(
                session.id,
                build.appId(),
                status,
                message,
                build.plan(),
                asked,
                outcome.tests(),
                errors,
                outcome.warnings(),
                session.runId,
                status.next);
    }
}
