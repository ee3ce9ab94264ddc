package qbash.runner.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Tokens;
import qbash.contracts.json.Json;
import qbash.contracts.json.JsonText;
import qbash.contracts.model.Agent;
import qbash.contracts.pipeline.AgentTool;
import qbash.contracts.run.AttemptResult;
import qbash.contracts.run.CheckpointMessages;
import qbash.contracts.run.Program;
import qbash.contracts.run.SdkAnswer;

/**
 * Stores the answer of each step, as {@code qbash.once} does for a script. A later attempt begins at the top, is given
 * those answers, and so comes to where the earlier one stopped without a call.
 */
final class ResumableRuntime implements AgentRuntime {
    private final AgentRuntime runtime;
    private final Map<String, Integer> occurrences = new HashMap<>();
    private int replies;
    private boolean caughtUp;

    /** Until it has caught up, a line is logged only if the step after it turns out to be new. */
    private @Nullable String heldLine;

    ResumableRuntime(AgentRuntime runtime) {
        this.runtime = runtime;
    }

    @Override
    public SdkAnswer step(String name, Object shown, Request request) {
        boolean ofModel = name.equals(Agent.MODEL_STEP) || name.equals(Shortener.STEP);
        String place =
                "%d %s".formatted(replies, ofModel ? name : Tokens.hash(Json.text(List.of(name, request.arguments()))));
        String key = place + " " + occurrences.merge(place, 1, Integer::sum);
        replies += name.equals(Agent.MODEL_STEP) ? 1 : 0;
        String stored = runtime.fetch(
                        Request.general(CheckpointMessages.BEGIN, new CheckpointMessages.Begin(key)),
                        CheckpointMessages.Stored.class)
                .json();
        if (stored != null) {
            SdkAnswer earlier = new JsonText(stored).read(SdkAnswer.class);
            if (ofModel) {
                runtime.recordStep(name, shown, earlier);
            }
            heldLine = null;
            return earlier;
        }
        caughtUp = true;
        Optional.ofNullable(heldLine).ifPresent(runtime::log);
        heldLine = null;
        SdkAnswer answer = runtime.step(name, shown, request);
        // A model that failed is asked again. A tool that failed may have written.
        String json = ofModel
                ? (answer.value() == null ? null : Json.text(answer))
                : Json.text(ToolDispatcher.asModelReads(answer));
        runtime.send(CheckpointMessages.END, new CheckpointMessages.End(key, json, false, false));
        return answer;
    }

    @Override
    public void recordStep(String name, Object shown, SdkAnswer answer) {
        runtime.recordStep(name, shown, answer);
    }

    @Override
    public <T> T fetch(Request request, Class<T> type) {
        return runtime.fetch(request, type);
    }

    @Override
    public String mask(String text) {
        return runtime.mask(text);
    }

    @Override
    public List<AgentTool> tools() {
        return runtime.tools();
    }

    @Override
    public AttemptResult test(Program program) {
        return runtime.test(program);
    }

    @Override
    public void log(String line) {
        if (caughtUp) {
            runtime.log(line);
        } else {
            heldLine = line;
        }
    }
}
