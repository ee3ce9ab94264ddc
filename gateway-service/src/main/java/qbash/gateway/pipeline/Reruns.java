package qbash.gateway.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import jakarta.inject.Singleton;
import java.util.UUID;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.RunView;
import qbash.contracts.service.Caller;
import qbash.contracts.text.Ids;
import qbash.gateway.backend.RegistryClient;

/** Finds what it takes to run a run again. The new run is its caller's own, and is checked like any other. */
@Singleton
public class Reruns {

    public record Original(String taskId, RunMode mode, JsonNode inputs) {}

    private final RegistryClient registry;

    Reruns(RegistryClient registry) {
        this.registry = registry;
    }

    public Future<Original> of(Caller caller, String executionId) {
        UUID runId = Ids.parse(executionId).orElseThrow(RunView::notFound);
        return registry.runSummary(caller, runId).compose(run -> {
            UUID taskId = run.taskId();
            if (taskId == null || run.mode() == RunMode.TEST) {
                throw new QbashException(ErrorCode.INVALID_REQUEST, "Only a task's run or preview can be run again.");
            }
            return registry.inputs(caller, runId).map(inputs -> new Original(taskId.toString(), run.mode(), inputs));
        });
    }
}
