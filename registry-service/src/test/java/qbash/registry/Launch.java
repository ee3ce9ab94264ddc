package qbash.registry;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.UUID;
import qbash.contracts.credential.Authentication;
import qbash.contracts.operation.Attempt;
import qbash.contracts.operation.CallContext;
import qbash.contracts.operation.CallingRun;
import qbash.contracts.operation.RunMode;
import qbash.contracts.run.RunMessages;
import qbash.contracts.service.Caller;

/** How a test has a run started, as the pipeline would ask for it. */
record Launch(RunMode mode, Attempt parent, String key, UUID serverId, Set<String> consent) {
    static final Launch PLAIN = new Launch(RunMode.LIVE, null, null, null, null);
    static final Launch PREVIEW = new Launch(RunMode.PREVIEW, null, null, null, null);

    Launch under(Attempt attempt) {
        return new Launch(mode, attempt, key, serverId, consent);
    }

    Launch keyed(String idempotencyKey) {
        return new Launch(mode, parent, idempotencyKey, serverId, consent);
    }

    Launch through(UUID server) {
        return new Launch(mode, parent, key, server, consent);
    }

    Launch allowing(Set<String> permissions) {
        return new Launch(mode, parent, key, serverId, permissions);
    }

    RunMessages.Start request(Caller caller, UUID taskId, JsonNode inputs) {
        return request(
                key == null ? UUID.randomUUID() : RunMessages.runIdFor(taskId, caller.personId(), mode, key),
                caller,
                taskId,
                inputs);
    }

    RunMessages.Start request(UUID runId, Caller caller, UUID taskId, JsonNode inputs) {
        CallingRun running = parent == null ? null : new CallingRun(parent, 0, false, false);
        CallContext context = new CallContext(caller, Authentication.PLATFORM_KEY, null, serverId, running, 0, 0, key);
        return new RunMessages.Start(runId, context, taskId, null, inputs, mode, null, consent, null);
    }
}
