package qbash.registry.execution.run;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.UUID;
import qbash.contracts.run.RunMessages;
import qbash.contracts.service.Caller;

/** The conversations that agents' runs are turns of. Each method is for the transaction that starts a run. */
public interface Conversations {
    /** It is locked from here on. {@code fileIds} are those that its earlier turns were given or wrote. */
    record Continued(UUID id, List<UUID> fileIds) {}

    /** Throws unless it is the starter's conversation with this task, and has no turn going on. */
    Continued require(Caller starter, UUID taskId, String id);

    /** Begins the conversation, if it is new. */
    void addTurn(UUID conversationId, Run run, JsonNode inputs);

    void showPartialReply(RunMessages.PartialReply reply);
}
