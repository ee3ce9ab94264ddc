package qbash.contracts.operation;

import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Authentication;
import qbash.contracts.service.Caller;

/**
 * Who makes a call, and under what conditions. It is the same whichever route the call came by.
 *
 * @param tokenId the credential that made it
 * @param serverId the stored server that it came through
 * @param step its number within its run, if a run makes it
 * @param depth how many runs led to it by way of the outside, as {@link #DEPTH_HEADER} says
 * @param idempotencyKey or an event's id. Calls of a task with one key give one run
 */
public record CallContext(
        Caller caller,
        Authentication authentication,
        @Nullable UUID tokenId,
        @Nullable UUID serverId,
        @Nullable CallingRun running,
        int step,
        int depth,
        @Nullable String idempotencyKey) {
    /** On requests and records that a run causes, so that a loop through the outside meets the nesting limit too. */
    public static final String DEPTH_HEADER = "Qbash-Depth";

    /** For work that the platform does by itself, in a member's name. */
    public static CallContext unattended(Caller member) {
        return new CallContext(member, Authentication.TRIGGER, null, null, null, 0, 0, null);
    }

    /** Whether a snippet of {@code run_code} makes it. */
    public boolean fromSnippet() {
        return running != null && running.snippetTokenId() != null;
    }

    /** For a run that the calling run leads to, and that is not its child. */
    public CallContext detached() {
        return running == null
                ? this
                : new CallContext(caller, authentication, tokenId, serverId, null, 0, running.depth() + 1, null);
    }

    public static int depthIn(@Nullable String header) {
        return header != null && header.matches("\\d{1,4}") ? Integer.parseInt(header) : 0;
    }
}
