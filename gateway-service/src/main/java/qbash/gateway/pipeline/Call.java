package qbash.gateway.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.core.Future;
import java.util.function.Function;
import qbash.common.operation.Tool;
import qbash.gateway.served.LoadedPackage;

/**
 * A request to call one tool.
 *
 * @param name what the caller called it, for the record of a call that finds no tool
 * @param tool picks the tool from the caller's package, or throws
 * @param step the call's number within its run; 0 when the caller is not a run
 */
public record Call(String name, Function<LoadedPackage, Tool> tool, JsonNode arguments, int step, Audience audience) {
    public static Call byName(String name, JsonNode arguments, Audience audience) {
        return new Call(name, tools -> tools.named(name), arguments, 0, audience);
    }

    /** A call that does not wait for a run, so that it has no use for an audience. */
    public static Call brief(String name, Function<LoadedPackage, Tool> tool, JsonNode arguments, int step) {
        return new Call(name, tool, arguments, step, new Audience(Future.succeededFuture(), null));
    }
}
