package qbash.registry.tools.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.builtin.BuiltInCall;
import qbash.contracts.builtin.BuiltInResult;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.json.Results;
import qbash.contracts.run.OutputRange;
import qbash.contracts.run.RunStatus;
import qbash.contracts.run.RunView;
import qbash.contracts.run.Step;
import qbash.contracts.text.Ids;
import qbash.contracts.text.Window;
import qbash.registry.catalog.task.Task;
import qbash.registry.execution.run.Run;
import qbash.registry.execution.run.RunAccess;
import qbash.registry.execution.run.RunHistory;
import qbash.registry.execution.run.RunReader;
import qbash.registry.execution.run.RunStepRepository;
import qbash.registry.execution.run.TranscriptService;
import qbash.registry.identity.organization.MemberDirectory;
import qbash.registry.identity.organization.MemberRepository;
import qbash.registry.shared.api.Paging;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** Lists of runs, and what happened in one. */
@Singleton
class HistoryTools implements ToolHandlerGroup {
    private static final int DEFAULT_RUNS = 10;
    private static final int STEPS_IN_OUTLINE = 100;
    private static final int LATER_FAILURES = 20;
    private static final int LAST_LINES = 20;
    private static final int PREVIEW_CHARACTERS = 1_000;
    private static final int INPUT_CHARACTERS = 2_000;

    record ListRuns(
            Optional<String> taskId, Optional<String> tool, Optional<RunStatus> status, Optional<Integer> limit) {}

    record GetLog(
            Optional<String> executionId, Optional<String> taskId, Optional<String> run, Optional<Integer> attempt)
            implements TaskAndRunFinder.RunChoice {}

    record Monitor(String executionId, int after) {}

    record ReadConversation(String executionId, @Nullable String cursor) {}

    record Entry(
            @JsonUnwrapped RunView run,
            String task,
            String startedBy,
            @Nullable Object inputs,
            @Nullable Integer inputsCharacters) {}

    record Log(
            @JsonUnwrapped RunView run,
            int attempt,
            @Nullable String outputPreview,
            @Nullable Integer outputCharacters,
            @Nullable String moreSteps,
            List<StepEntry> steps,
            List<String> lastLogLines,
            String next) {}

    private final MemberRepository members;
    private final TaskAndRunFinder finder;
    private final RunAccess access;
    private final RunHistory history;
    private final RunReader reader;
    private final RunStepRepository steps;
    private final TranscriptService transcripts;

    HistoryTools(
            MemberRepository members,
            TaskAndRunFinder finder,
            RunAccess access,
            RunHistory history,
            RunReader reader,
            RunStepRepository steps,
            TranscriptService transcripts) {
        this.transcripts = transcripts;
        this.members = members;
        this.finder = finder;
        this.access = access;
        this.history = history;
        this.reader = reader;
        this.steps = steps;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of("list_task_runs", ListRuns.class, this::list),
                new BuiltInTool<>("get_task_log", GetLog.class, this::log),
                new BuiltInTool<>("monitor_task_log", Monitor.class, this::monitor),
                BuiltInTool.of("read_conversation", ReadConversation.class, this::conversation));
    }

    @Transactional
    Results<Entry> list(BuiltInCall call, ListRuns arguments) {
        MemberDirectory directory = members.directory(call.caller());
        int limit = arguments.limit().orElse(DEFAULT_RUNS);
        List<RunStatus> statuses = arguments.status().stream().toList();
        return Results.all(tasksMeant(call, arguments).stream()
                .flatMap(task -> history.recent(directory.reader(), task, statuses, limit).stream()
                        .map(run -> Map.entry(run, task)))
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing(RunView::createdAt).reversed()))
                .limit(limit)
                .map(found -> entry(call, directory, found.getKey(), found.getValue()))
                .toList());
    }

    private Entry entry(BuiltInCall call, MemberDirectory directory, RunView run, Task task) {
        Excerpt inputs = reader.ownInputs(call.caller(), run, INPUT_CHARACTERS)
                .map(start -> Excerpt.of(new JsonText(start.text()), start))
                .orElse(Excerpt.NONE);
        return new Entry(
                run, task.name(), directory.handle(run.origin().memberId()), inputs.value(), inputs.characters());
    }

    private Collection<Task> tasksMeant(BuiltInCall call, ListRuns arguments) {
        if (arguments.taskId().isPresent()) {
            return List.of(finder.followed(call, arguments.taskId().get()));
        }
        Map<String, Task> served = finder.served(call);
        if (served.isEmpty()) {
            throw new QbashException(
                    ErrorCode.INVALID_ARGUMENTS,
                    "This server serves no task as a tool, so give a task_id. list_tasks has them.");
        }
        if (arguments.tool().isPresent() && !served.containsKey(arguments.tool().get())) {
            throw new QbashException(
                    ErrorCode.NOT_FOUND,
                    "This is not one of the server's task tools, which are: %s."
                            .formatted(String.join(", ", served.keySet())));
        }
        return arguments
                .tool()
                .<Collection<Task>>map(tool -> List.of(requireNonNull(served.get(tool))))
                .orElseGet(served::values);
    }

    /** No transaction is open while this waits for the last lines. */
    private BuiltInResult log(BuiltInCall call, GetLog arguments) {
        Run run = access.open(
                call.caller(),
                QuarkusTransaction.requiringNew()
                        .call(() -> finder.run(call, arguments))
                        .id());
        int attempt = arguments.attemptOf(run);
        RunView view = reader.view(call.caller(), run.id(), new OutputRange(0, PREVIEW_CHARACTERS));
        RunStepRepository.Detail detail = access.detail(call.caller(), run).withoutValues();
        List<RunStepRepository.View> outline = new ArrayList<>(
                steps.read(run, RunStepRepository.Filter.all(attempt, null), detail, STEPS_IN_OUTLINE + 1));
        String moreSteps = null;
        if (outline.size() > STEPS_IN_OUTLINE) {
            int next = outline.removeLast().number();
            moreSteps = "From step %d on, only failed ones are listed.".formatted(next);
            outline.addAll(steps.read(
                    run,
                    new RunStepRepository.Filter(attempt, next, Integer.MAX_VALUE, Step.Status.ERROR, "", ""),
                    detail,
                    LATER_FAILURES));
        }
        Window start = view.outputWindow();
        Log log = new Log(
                view.with(null),
                attempt,
                start == null ? null : start.text(),
                start == null ? null : start.totalCharacters(),
                moreSteps,
                outline.stream().map(StepEntry::outline).toList(),
                reader.lastLines(run, LAST_LINES),
                "get_task_log_steps has each step's values, monitor_task_log the whole log, and get_task_result the whole output.");
        return BuiltInResult.of(log)
                .about(run.id())
                .askAgainIf(
                        view.isBusy(),
                        new GetLog(
                                Optional.of(run.id().toString()),
                                Optional.empty(),
                                Optional.empty(),
                                arguments.attempt()));
    }

    private BuiltInResult monitor(BuiltInCall call, Monitor arguments) {
        UUID id = Ids.parse(arguments.executionId()).orElseThrow(RunView::notFound);
        return BuiltInResult.of(reader.logs(call.caller(), id, arguments.after()))
                .about(id);
    }

    private Results<JsonNode> conversation(BuiltInCall call, ReadConversation arguments) {
        return transcripts.read(
                call.caller(),
                Ids.parse(arguments.executionId()).orElseThrow(RunView::notFound),
                Paging.from(arguments.cursor()));
    }
}
