package qbash.gateway.packages;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import qbash.contracts.json.Json;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;

/** The tools that the gateway adds to a package. */
public final class GatewayTools {
    /** Tools that answer from the package itself. */
    private static final Source SERVER = new Source(Source.Kind.GENERAL, null, "server");

    private static final JsonNode DEFINITIONS = Json.resource(GatewayTools.class, "tools.json");

    static final Tool READ_GUIDE = define("read_server_guide", SERVER, new Target.ServerInfo());
    static final Tool SEARCH = define("search_tools", SERVER, new Target.ServerInfo());
    static final Tool DESCRIBE = define("describe_tool", SERVER, new Target.ServerInfo());
    public static final Tool CALL = define("call_tool", SERVER, new Target.ServerInfo());

    /** The Tasks extension's methods are never listed, but as tools they take the same pipeline. */
    public static final Tool GET_TASK = new Tool(
            "tasks/get",
            Source.EXECUTIONS,
            BuiltInOperations.CHECK_TASK_STATUS,
            new Target.Execution(Target.Execution.Action.STATUS));

    public static final Tool UPDATE_TASK = new Tool(
            "tasks/update",
            Source.EXECUTIONS,
            BuiltInOperations.CHECK_TASK_STATUS,
            new Target.Execution(Target.Execution.Action.STATUS));
    public static final Tool CANCEL_TASK =
            define("tasks/cancel", Source.EXECUTIONS, new Target.Execution(Target.Execution.Action.CANCEL));

    /** How a snippet reads and writes the files of its own run, and has its output checked. No client can name them. */
    public static final List<Tool> OF_SNIPPETS = Stream.concat(
                    BuiltInOperations.FILE_TRANSFER.stream()
                            .map(operation ->
                                    new Tool(operation.name(), Source.FILES, operation, new Target.BuiltIn())),
                    Stream.of(new Tool(
                            BuiltInOperations.CHECK_OUTPUT.name(),
                            new Source(Source.Kind.GENERAL, null, "run_code"),
                            BuiltInOperations.CHECK_OUTPUT,
                            new Target.RunOutput())))
            .toList();

    /** Shared by all packages, so that each schema is compiled once. */
    static final List<ArgumentCheck> CHECKS = Stream.concat(
                    Stream.of(READ_GUIDE, SEARCH, DESCRIBE, CALL, GET_TASK, UPDATE_TASK, CANCEL_TASK),
                    OF_SNIPPETS.stream())
            .map(ArgumentCheck::new)
            .toList();

    private GatewayTools() {}

    /** Whether a tool only helps a client with the package's own, and so needs no guide token and is never hidden. */
    static boolean isCompanion(Tool tool) {
        return tool.target() instanceof Target.Execution || tool.target() instanceof Target.ServerInfo;
    }

    /** Whether it is listed even with tool search. */
    static boolean isAlwaysListed(Tool tool) {
        return isCompanion(tool)
                || tool.target() instanceof Target.Code
                || tool.source().kind() == Source.Kind.APP;
    }

    private static Tool define(String name, Source source, Target target) {
        ObjectNode definition = (ObjectNode) DEFINITIONS.required(name);
        return new Tool(name, source, Json.convert(definition.put("name", name), Operation.class), target);
    }
}
