package qbash.gateway.call;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import qbash.contracts.error.ErrorCode;
import qbash.contracts.error.QbashException;
import qbash.contracts.operation.Tool;
import qbash.gateway.packages.LoadedPackage;

/**
 * A request to call one tool.
 *
 * @param name what the caller called it, for the record of a call that finds no tool
 * @param tool picks the tool from the caller's package, or throws
 * @param approvalId if it was held, and is being made now that someone has approved it
 */
public record CallRequest(
        String name,
        Function<LoadedPackage, Tool> tool,
        JsonNode arguments,
        CallOptions options,
        WaitingCaller waiting,
        @Nullable UUID approvalId,
        FromRun fromRun) {
    public CallRequest(
            String name,
            Function<LoadedPackage, Tool> tool,
            JsonNode arguments,
            CallOptions options,
            WaitingCaller waiting) {
        this(name, tool, arguments, options, waiting, null, FromRun.NONE);
    }

    public static CallRequest byName(String name, JsonNode arguments, CallOptions options, WaitingCaller waiting) {
        return new CallRequest(name, tools -> tools.named(name), arguments, options, waiting);
    }

    /** A call that does not wait for a run. */
    public static CallRequest brief(String name, Function<LoadedPackage, Tool> tool, JsonNode arguments) {
        return new CallRequest(name, tool, arguments, CallOptions.NONE, WaitingCaller.nobody());
    }

    /** To a package that is one task, or one model. */
    public static CallRequest ofOnlyTool(JsonNode inputs, CallOptions options, WaitingCaller waiting) {
        return new CallRequest(
                "task",
                only -> only.definition().tools().stream()
                        .findFirst()
                        .orElseThrow(
                                () -> new QbashException(
                                        ErrorCode.FORBIDDEN,
                                        "The task now uses its caller's own access in a way that this key does not allow. Create a new key.")),
                inputs,
                options,
                waiting);
    }
}
