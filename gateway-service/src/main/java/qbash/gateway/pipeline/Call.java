package qbash.gateway.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Function;
import qbash.common.operation.Tool;

/**
 * A request to call one tool.
 *
 * @param tool picks the tool from the caller's package, or throws
 * @param step the call's number within its run; 0 when the caller is not a run
 */
public record Call(Function<LoadedPackage, Tool> tool, JsonNode arguments, int step) {
    public Call(Function<LoadedPackage, Tool> tool, JsonNode arguments) {
        this(tool, arguments, 0);
    }
}
