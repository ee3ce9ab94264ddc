package qbash.registry.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import qbash.common.operation.Operation;
import qbash.common.operation.Source;
import qbash.common.operation.Tool;
import qbash.registry.organization.Member;
import qbash.registry.resource.OperationSource;

/** A source on a server. It serves with the access of {@code addedBy}, and only what an editor has seen. */
public record ServerSource(UUID resourceId, UUID addedBy, ToolChoice choice, List<Served> served) {

    /** An operation as it was when an editor last saved the server, and the name that it was given. */
    public record Served(String operation, boolean writes, String name) {}

    /** The tools that the source gives now. */
    public List<Tool> tools(OperationSource source, Member adder) {
        Map<String, Served> seen = served.stream().collect(Collectors.toMap(Served::operation, entry -> entry));
        List<Tool> tools = new ArrayList<>();
        for (Operation operation : choice.select(source.operations())) {
            Served entry = seen.get(operation.name());
            if (entry != null && source.serves(adder, operation) && !turnedIntoWrite(source, entry, operation)) {
                tools.add(new Tool(entry.name(), source.tool(operation).source(), reworded(source, operation)));
            }
        }
        return tools;
    }

    /** An upstream changes with no editor involved, so its reads do not get to start writing unseen. */
    private static boolean turnedIntoWrite(OperationSource source, Served seen, Operation operation) {
        return source.kind() == Source.Kind.ACCOUNT && operation.writes() && !seen.writes();
    }

    private Operation reworded(OperationSource source, Operation operation) {
        String description = choice.override(operation.name())
                .map(ToolChoice.Rewording::description)
                .orElseGet(() -> source.kind() == Source.Kind.FOLDER
                        ? "%s Folder: %s. %s"
                                .formatted(operation.description(), source.name(), source.description())
                                .strip()
                        : operation.description());
        return new Operation(operation.name(), description, operation.inputSchema(), operation.writes());
    }
}
