package qbash.contracts.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import qbash.contracts.credential.Authentication;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.guardrail.FiredCheck;
import qbash.contracts.packages.Preset;

/**
 * One call that went through the pipeline. It names things, and never holds an argument's value or a part of a result.
 *
 * @param serverId only for a server that is a stored resource
 * @param preset only for the official server and the three narrower ones
 * @param error qbash's own words for {@code errorCode}, never a task's or an upstream's
 */
public record ToolCall(
        UUID callId,
        @Nullable UUID serverId,
        UUID memberId,
        Authentication authentication,
        @Nullable UUID tokenId,
        String tool,
        Instant startedAt,
        long durationMs,
        Status status,
        List<String> argumentNames,
        long responseBytes,
        @Nullable ErrorCode errorCode,
        @Nullable String error,
        @Nullable UUID executionId,
        @Nullable Preset preset,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FiredCheck> firedChecks,
        @Nullable Query query)
        implements Event {
    public static final String TOPIC = "qbash.tool.calls";

    /** A statement to a database account, without its literals and comments. {@code rows} are those that it read or changed. */
    public record Query(
            UUID accountId, String statement, @Nullable Long rows) {}

    public enum Status {
        SUCCESS,
        ERROR,
        /** It handed back an execution id, and the work went on. */
        RUNNING
    }

    @Override
    public UUID subject() {
        return callId;
    }
}
