package qbash.registry.tools.run;

import jakarta.inject.Singleton;
import java.util.List;
import qbash.contracts.run.CheckpointMessages;
import qbash.registry.execution.run.CheckpointService;
import qbash.registry.tools.dispatch.BuiltInTool;
import qbash.registry.tools.dispatch.ToolHandlerGroup;

/** The tools behind {@code qbash.once} and {@code qbash.sleep}. */
@Singleton
class CheckpointTools implements ToolHandlerGroup {

    private final CheckpointService checkpoints;

    CheckpointTools(CheckpointService checkpoints) {
        this.checkpoints = checkpoints;
    }

    @Override
    public List<BuiltInTool<?>> tools() {
        return List.of(
                BuiltInTool.of(
                        CheckpointMessages.BEGIN,
                        CheckpointMessages.Begin.class,
                        (call, once) -> checkpoints.begin(call.attempt(), once.key())),
                BuiltInTool.of(
                        CheckpointMessages.END,
                        CheckpointMessages.End.class,
                        (call, once) -> checkpoints.end(call.attempt(), once)),
                BuiltInTool.of(
                        CheckpointMessages.SLEEP,
                        CheckpointMessages.Sleep.class,
                        (call, sleep) -> checkpoints.sleep(call.attempt(), sleep)));
    }
}
