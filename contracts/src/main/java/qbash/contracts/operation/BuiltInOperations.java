package qbash.contracts.operation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import qbash.contracts.json.Json;

/** The operations that the platform itself defines, in the JSON files beside this class. */
public final class BuiltInOperations {
    public static final List<Operation> MEMORY = load("memory.json");

    /** What the API can do with a folder besides. */
    public static final List<Operation> FOLDER_UPKEEP = load("folder-upkeep.json");

    public static final List<Operation> GRAPH = load("graph.json");

    /** What the API can do with a graph besides. */
    public static final List<Operation> GRAPH_UPKEEP = load("graph-upkeep.json");

    /** These are no tools anywhere, so that an assistant cannot accept what it has proposed, nor change what a person has. */
    public static final Set<String> GRAPH_REVIEWS = Set.of("graph_review", "graph_merge");

    /** The store that an app's page has. */
    public static final List<Operation> APP_RECORDS = load("app-records.json");

    public static final List<Operation> FILE_READER = load("file-reader.json");

    /** How a script moves a file's bytes. Its files are part of its run, so neither counts as a write. */
    public static final List<Operation> FILE_TRANSFER = load("file-transfer.json");

    public static final Operation CHAT = load("chat.json").getFirst();

    /** Stands for all requests to a host. The gateway names each by its method, and says whether it writes. */
    public static final Operation HOST_REQUEST = new Operation(
            "request", "A request to a host.", Json.resource(BuiltInOperations.class, "http-request.json"), true);

    private static final JsonNode NO_ARGUMENTS = Json.object().put("type", "object");

    public static final Operation READ_STATE =
            new Operation("state_read", "Read what the task's earlier runs have kept.", NO_ARGUMENTS, false);

    public static final Operation REVEAL_SECRETS =
            new Operation("secrets_reveal", "Read the secrets that the task's env reveals.", NO_ARGUMENTS, false);

    public static final Operation CHECK_OUTPUT = new Operation(
            "output_check", "Have the guardrails check a run's output, given with its inputs.", NO_ARGUMENTS, false);

    private static final List<Operation> EXECUTIONS = load("executions.json");
    public static final Operation CHECK_TASK_STATUS = EXECUTIONS.get(0);
    public static final Operation GET_TASK_LOGS = EXECUTIONS.get(1);

    private BuiltInOperations() {}

    /** Whether it is a folder's own {@code memories_delete}, which erases a document with its history. */
    public static boolean erasesDocuments(Operation operation) {
        return operation.name().equals("memories_delete") && MEMORY.contains(operation);
    }

    private static List<Operation> load(String file) {
        return List.of(Json.convert(Json.resource(BuiltInOperations.class, file), Operation[].class));
    }
}
