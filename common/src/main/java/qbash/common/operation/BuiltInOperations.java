package qbash.common.operation;

import java.util.List;
import qbash.common.json.Json;

/** The operations that the platform itself defines, in the JSON files beside this class. */
public final class BuiltInOperations {
    public static final List<Operation> MEMORY = load("memory.json");

    private static final List<Operation> EXECUTIONS = load("executions.json");
    public static final Operation CHECK_TASK_STATUS = EXECUTIONS.get(0);
    public static final Operation GET_TASK_LOGS = EXECUTIONS.get(1);

    private BuiltInOperations() {}

    private static List<Operation> load(String file) {
        return List.of(Json.convert(Json.resource(BuiltInOperations.class, file), Operation[].class));
    }
}
