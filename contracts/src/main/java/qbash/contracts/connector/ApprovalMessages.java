package qbash.contracts.connector;

import com.fasterxml.jackson.databind.JsonNode;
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
     * @param supervised whether its account asks for that. If not, an agent makes it, or a guardrail asks
     * @param guardrailId the guardrail that asks, if one does
     * @param repeated whether its client has no way to follow it, and is to make it again once it is approved
     */
    public record Hold(
            Invocation call, boolean supervised, @Nullable UUID guardrailId, boolean repeated) {}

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
