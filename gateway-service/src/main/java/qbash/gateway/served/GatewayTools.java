package qbash.gateway.served;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import qbash.common.json.Json;
import qbash.common.operation.BuiltInOperations;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.common.operation.Tool;

/** The tools that the gateway adds to a package. */
public final class GatewayTools {
    /** Tools that answer from the package itself. */
    public static final Source SERVER = new Source(Source.Kind.GENERAL, null, "server");

    private static final JsonNode DEFINITIONS = Json.resource(GatewayTools.class, "tools.json");

    static final Tool READ_GUIDE = define("read_server_guide", SERVER);
    static final Tool SEARCH = define("search_tools", SERVER);
    static final Tool DESCRIBE = define("describe_tool", SERVER);
    public static final Tool CALL = define("call_tool", SERVER);

    /** The Tasks extension's methods are never listed, but as tools they take the same pipeline. */
    public static final Tool GET_TASK = new Tool("tasks/get", Source.EXECUTIONS, BuiltInOperations.CHECK_TASK_STATUS);

    public static final Tool UPDATE_TASK =
            new Tool("tasks/update", Source.EXECUTIONS, BuiltInOperations.CHECK_TASK_STATUS);
    public static final Tool CANCEL_TASK = define("tasks/cancel", Source.EXECUTIONS);

    /** Shared by all packages, so that each schema is compiled once. */
    static final List<ArgumentCheck> CHECKS = Stream.of(
                    READ_GUIDE, SEARCH, DESCRIBE, CALL, GET_TASK, UPDATE_TASK, CANCEL_TASK)
            .map(ArgumentCheck::new)
            .toList();

    private GatewayTools() {}

    /** Whether a tool only helps a client with the package's own, and so needs no guide token and is never hidden. */
    static boolean isCompanion(Tool tool) {
        return tool.source().equals(Source.EXECUTIONS) || tool.source().equals(SERVER);
    }

    private static Tool define(String name, Source source) {
        ObjectNode definition = (ObjectNode) DEFINITIONS.required(name);
        return new Tool(name, source, Json.convert(definition.put("name", name), Operation.class));
    }
}
