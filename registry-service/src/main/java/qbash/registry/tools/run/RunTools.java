package qbash.registry.tools.run;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInResult;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.model.Chat;
import qbash.contracts.model.Question;
import qbash.contracts.operation.RunMode;
import qbash.contracts.operation.ToolResults;
import qbash.contracts.run.OutputRange;
import qbash.contracts.run.RunError;
import qbash.contracts.run.RunResults;
import qbash.contracts.run.RunStatusSummary;
import qbash.contracts.run.RunView;
import qbash.contracts.text.Window;
import qbash.registry.execution.run.QuestionService;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunLifecycle;
import qbash.registry.execution.run.RunReader;
import qbash.registry.execution.run.RunStarter;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** Waiting for runs, answering and stopping them, and trying a task. The pipeline starts live runs and previews itself. */
@Singleton
class RunTools implements ToolHandlerGroup {
    private static final String RESULT_TOOL = "get_task_result";
    private static final String RUN_PAGE = "/runs/{execution_id}";

    record GetResult(Optional<String> executionId, Optional<String> taskId, int outputOffset) {}

    record Cancel(String executionId) {}

    record Try(String taskId, Optional<String> jobId) {}

    record Answer(String gateId, JsonNode value) {}

    /** @param output the value itself if it fits, and otherwise the start of its text */
    record Trial(
            UUID jobId,
            @JsonUnwrapped RunStatusSummary standing,
            int revision,
            @Nullable RunError error,
            @Nullable String withheld,
            RunView.@Nullable Blocked blocked,
            Chat.@Nullable Usage usage,
            @Nullable Object output,
            @Nullable Integer outputOffset) {}

    private final TaskAndRunFinder finder;
    private final RunStarter starter;
    private final RunReader reader;
    private final RunLifecycle lifecycle;
    private final QuestionService questions;

    RunTools(
            TaskAndRunFinder finder,
            RunStarter starter,
            RunReader reader,
            RunLifecycle lifecycle,
            QuestionService questions) {
        this.finder = finder;
        this.starter = starter;
        this.reader = reader;
        this.lifecycle = lifecycle;
        this.questions = questions;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                new BuiltInTool<>(RESULT_TOOL, GetResult.class, this::result),
                new BuiltInTool<>("cancel_run", Cancel.class, this::cancel).shownAt(RUN_PAGE),
                new BuiltInTool<>(
                        "preview_task", Try.class, (call, arguments) -> trial(call, arguments, RunMode.PREVIEW)),
                new BuiltInTool<>("run_tests", Try.class, (call, arguments) -> trial(call, arguments, RunMode.TEST)),
                new BuiltInTool<>("answer_question", Answer.class, this::answer).shownAt(RUN_PAGE),
                new BuiltInTool<>(Question.OPERATION, Question.Draft.class, this::ask));
    }

    private BuiltInResult result(BuiltInCall call, GetResult arguments) {
        Run found = QuarkusTransaction.requiringNew()
                .call(() -> arguments
                        .executionId()
                        .map(id -> finder.byId(call, id, arguments.taskId()))
                        .orElseGet(
                                () -> finder.latest(call, arguments.taskId(), TaskAndRunFinder.ENDED, "finished run")));
        OutputRange range = new OutputRange(arguments.outputOffset(), call.window());
        RunView run = reader.view(call.caller(), found.id(), range);
        JsonNode result;
        if (run.withheld() != null) {
            result = ToolResults.error(run.withheld());
        } else if (run.error() != null) {
            result = ToolResults.error("%s%s\nThe run's execution_id is %s; get_task_log has its steps."
                    .formatted(
                            run.error().message(),
                            run.error().traceback() == null
                                    ? ""
                                    : "\n\n" + run.error().traceback(),
                            run.executionId()));
        } else if (run.status().isFinal()) {
            result = RunResults.output(run, range, RESULT_TOOL);
        } else {
            result = ToolResults.json(RunStatusSummary.of(run, "Call get_task_result again with this execution_id."));
        }
        return BuiltInResult.ofContent(result)
                .about(run.executionId())
                .askAgainIf(run.isBusy() && run.withheld() == null, arguments);
    }

    private BuiltInResult cancel(BuiltInCall call, Cancel arguments) {
        UUID id = finder.byId(call, arguments.executionId(), Optional.empty()).id();
        lifecycle.stop(id);
        RunView run = reader.view(call.caller(), id, false);
        return standing(
                run,
                run.status().isFinal()
                        ? "The run has ended."
                        : "It is being stopped. get_task_log shows how far it came.");
    }

    /** A preview always comes with its {@code job_id}. */
    private BuiltInResult trial(BuiltInCall call, Try arguments, RunMode mode) {
        Run job = QuarkusTransaction.requiringNew()
                .call(() -> arguments
                        .jobId()
                        .map(id -> finder.byId(
                                call, id, Optional.of(arguments.taskId()).filter(task -> !task.isBlank())))
                        .orElseGet(() -> starter.test(call.caller(), arguments.taskId())));
        if (job.policy().mode() != mode) {
            throw new QbashException(ErrorCode.NOT_FOUND, "This job_id is not one that this tool gave.");
        }
        RunView run = reader.view(call.caller(), job.id(), new OutputRange(0, call.window()));
        Window shown = run.outputWindow() == null ? null : run.outputWindow().within(call.window(), 0);
        Object output = null;
        String next = run.status().isFinal()
                ? "With this id, get_task_log has its steps and its log."
                : "Call again with this job_id.";
        if (shown != null && shown.nextOffset() == null) {
            output = reader.view(call.caller(), job.id(), true).output();
        } else if (shown != null) {
            output = shown.text();
            next = "The output goes on. Pass this execution_id and output_offset to get_task_result.";
        }
        Trial trial = new Trial(
                job.id(),
                RunStatusSummary.of(run, next),
                run.revision(),
                run.error(),
                run.withheld(),
                run.blocked(),
                run.usage(),
                output,
                shown == null ? null : shown.nextOffset());
        return BuiltInResult.of(trial)
                .shownAt(RUN_PAGE)
                .about(job.id())
                .askAgainIf(
                        run.isBusy() && run.withheld() == null,
                        new Try(job.taskId().toString(), Optional.of(job.id().toString())));
    }

    private BuiltInResult answer(BuiltInCall call, Answer arguments) {
        UUID runId = questions.answer(call.caller(), call.context().serverId(), arguments.gateId(), arguments.value());
        return standing(
                reader.view(call.caller(), runId, false),
                "The agent has the answer. Wait for the run with this execution_id, as before.");
    }

    private BuiltInResult ask(BuiltInCall call, Question.Draft question) {
        return questions
                .ask(call.attempt(), call.context().step(), question.asked())
                .map(BuiltInResult::of)
                .orElseGet(() -> BuiltInResult.ofContent(ToolResults.text()).askAgainIf(true, question));
    }

    private static BuiltInResult standing(RunView run, String next) {
        return BuiltInResult.of(RunStatusSummary.of(run, next)).about(run.executionId());
    }
}
