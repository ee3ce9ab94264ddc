package qbash.contracts.connector;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Authentication;
import qbash.contracts.operation.Invocation;
import qbash.contracts.service.Caller;

/** What the gateway and the registry say to each other about calls that wait for a person. */
public final class ApprovalMessages {
    private ApprovalMessages() {}

    /**
     * A call to hold, from a server's client or from a run. A run asks again with the same step until it may go on.
     *
     * @param supervised whether its account asks for that
     * @param permission whether an agent makes it that needs its person's permission
     * @param guardrailIds the guardrails that ask. Each needs an approval of its own
     * @param repeated whether its client has no way to follow it, and is to make it again once it is approved
     */
    public record Hold(
            Invocation call, boolean supervised, boolean permission, List<UUID> guardrailIds, boolean repeated) {}

    /** A client's call that has been approved, for a gateway to make. */
    public record Approved(
            UUID id,
            Caller caller,
            Authentication authentication,
            @Nullable UUID tokenId,
            UUID serverId,
            UUID accountId,
            boolean own,
            String operation,
            JsonNode arguments) {}

    /** That a gateway has handed an approved call on, or why it could not. The token service keeps an upstream's answer, and any other comes with this. */
    public record Settled(UUID id, @Nullable String refusal, CallExecution.@Nullable Answer answer) {}

    public record ApprovalId(UUID id) {}
}
