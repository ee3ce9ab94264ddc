package qbash.runner.attempt;

import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.json.JsonText;
import qbash.contracts.pipeline.AgentTool;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.Program;
import qbash.contracts.run.SdkAnswer;
import qbash.contracts.run.SdkCall;
import qbash.runner.broker.Egress;
import qbash.runner.model.AgentRuntime;

/** One attempt, as the code that talks to a model sees it. */
final class AttemptAgentRuntime implements AgentRuntime {
    private static final Duration TESTS_TIMEOUT = Duration.ofMinutes(3);

    private final AttemptContext context;
    private final @Nullable Integer parent;
    private final BooleanSupplier isRunning;

    AttemptAgentRuntime(AttemptContext context, @Nullable Integer parent, BooleanSupplier isRunning) {
        this.context = context;
        this.parent = parent;
        this.isRunning = isRunning;
    }

    @Override
    public SdkAnswer step(String name, Object shown, AgentRuntime.Request request) {
        int number = begin(name, JsonText.of(shown));
        SdkAnswer answer = send(number, request);
        context.steps().end(number, answer);
        return answer;
    }

    @Override
    public void recordStep(String name, Object shown, SdkAnswer answer) {
        context.steps().end(begin(name, JsonText.of(shown)), answer);
    }

    @Override
    public String mask(String text) {
        return context.secrets().apply(text);
    }

    @Override
    public <T> T fetch(AgentRuntime.Request request, Class<T> type) {
        SdkAnswer answer = send(0, request);
        if (answer.value() == null) {
            throw new QbashException(ErrorCode.TASK_FAILED, String.valueOf(answer.error()));
        }
        return answer.value().read(type);
    }

    @Override
    public List<AgentTool> tools() {
        return context.gateway().tools(context.lease(), isRunning);
    }

    @Override
    public AttemptResult test(Program program) {
        int number = begin("tests", null);
        AttemptResult ending;
        try (Execution tests = Execution.isolated()) {
            ending = context.scriptRunner().execute(program, TESTS_TIMEOUT, context.slot(), tests, Egress.NONE, () -> {
                if (!isRunning.getAsBoolean()) {
                    tests.end(AttemptResult.LOST);
                }
            });
        }
        context.steps()
                .end(
                        number,
                        new SdkAnswer(
                                ending.output(),
                                ending.error() == null ? null : ending.error().message(),
                                false,
                                null));
        return ending;
    }

    @Override
    public void log(String line) {
        context.log().add(line);
    }

    private int begin(String name, @Nullable JsonText inputs) {
        requireRunning();
        int number = context.steps().nextNumber();
        context.steps().begin(number, parent, name, inputs);
        return number;
    }

    private SdkAnswer send(int step, AgentRuntime.Request request) {
        requireRunning();
        SdkCall call = new SdkCall(
                step,
                parent,
                request.kind(),
                request.source(),
                request.operation(),
                JsonText.of(request.arguments()),
                request.maker());
        return context.pipeline().apply(call, isRunning);
    }

    private void requireRunning() {
        if (!isRunning.getAsBoolean()) {
            throw new QbashException(ErrorCode.RUN_STOPPED, "The run has ended.");
        }
    }
}
