package qbash.registry.tools.definition;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import qbash.contracts.model.Agent;
import qbash.contracts.model.AgentMessages;
import qbash.contracts.model.Question;
import qbash.contracts.operation.BuiltInOperations;
import qbash.contracts.operation.Operation;
import qbash.contracts.operation.Source;
import qbash.contracts.operation.Target;
import qbash.contracts.operation.Tool;
import qbash.contracts.run.BuildMessages;
import qbash.contracts.run.CheckpointMessages;

/** The built-in tools: those that work on qbash itself, with their caller's own access. */
public final class BuiltInToolsets {
    public static final Toolset TASKS = Toolset.read("tasks", "tasks.yaml");
    static final Toolset CONNECTORS = Toolset.read("connectors", "connectors.yaml");
    static final Toolset FILES = Toolset.of(Source.FILES, BuiltInOperations.FILE_READER, new Target.BuiltIn());

    /** With all that can be done to a folder's documents. */
    static final Toolset KNOWLEDGE = Toolset.read("memories", "memories.yaml")
            .plus(
                    Stream.concat(BuiltInOperations.MEMORY.stream(), BuiltInOperations.FOLDER_UPKEEP.stream())
                            .filter(operation -> !operation.name().equals("memories_export"))
                            .map(BuiltInToolsets::ofAnyFolder)
                            .toList(),
                    new Target.FolderByName());

    static final Toolset MEMORIES = KNOWLEDGE.only(
            "list_memory_folders",
            "memories_create_folder",
            "memories_get",
            "memories_query",
            "memories_list_all",
            "memories_search",
            "memories_vector_search",
            "memories_grep",
            "memories_create",
            "memories_update",
            "memories_edit",
            "memories_append",
            "memories_archive",
            "memories_unarchive",
            "memories_get_propositions");

    static final Toolset GRAPHS = Toolset.read("graphs", "graphs.yaml")
            .plus(
                    Stream.concat(BuiltInOperations.GRAPH.stream(), BuiltInOperations.GRAPH_UPKEEP.stream())
                            .filter(operation -> !BuiltInOperations.GRAPH_REVIEWS.contains(operation.name()))
                            .map(BuiltInToolsets::ofAnyGraph)
                            .toList(),
                    new Target.GraphByName());

    /** What a custom server can add. Together they are the official server. */
    public static final List<Toolset> GROUPS = List.of(TASKS, CONNECTORS, MEMORIES, FILES);

    public static final Tool ANSWER = TASKS.tool("answer_question");
    public static final Tool READ_FILE = FILES.tool("read_file");

    private static final Toolset IN_A_RUN = Toolset.read("run", "runs.yaml");

    public static final Tool ASK = IN_A_RUN.tool(Question.OPERATION).offeredToAgents();

    public static final List<Tool> CHECKPOINTS =
            CheckpointMessages.OPERATIONS.stream().map(IN_A_RUN::tool).toList();

    /** All that a turn of the builder can call, besides its model. */
    public static final List<Tool> BUILDER = Stream.concat(
                    Stream.of(
                                    IN_A_RUN.only(
                                            BuildMessages.WRITE_TASK,
                                            BuildMessages.WRITE_APP,
                                            BuildMessages.WRITE_PLAN,
                                            Question.OPERATION),
                                    CONNECTORS.only("search_sdk", "list_connectors", "describe_mode"),
                                    MEMORIES.only("list_memory_folders"),
                                    TASKS.only("search_tasks"))
                            .flatMap(some -> some.tools().stream())
                            .map(Tool::offeredToAgents),
                    IN_A_RUN
                            .only(
                                    BuildMessages.BEGIN,
                                    BuildMessages.SAVE_PROGRESS,
                                    BuildMessages.REVIEW,
                                    BuildMessages.END)
                            .tools()
                            .stream())
            .toList();

    private BuiltInToolsets() {}

    static List<Tool> ofAgent(Agent agent) {
        Stream<String> offered = Stream.concat(
                Stream.of(AgentMessages.WRITE_FILE),
                agent.memory() ? AgentMessages.NOTE_TOOLS.stream() : Stream.empty());
        return Stream.of(
                        offered.map(IN_A_RUN::tool).map(Tool::offeredToAgents),
                        AgentMessages.OPERATIONS.stream().map(IN_A_RUN::tool),
                        CHECKPOINTS.stream())
                .flatMap(tools -> tools)
                .toList();
    }

    /** A folder's operation, with arguments that say which folder. */
    private static Operation ofAnyFolder(Operation operation) {
        ObjectNode schema = operation.inputSchema().deepCopy();
        ObjectNode properties = schema.withObjectProperty("properties");
        properties.set("folder", ToolDefinitionReader.parameter("folder_name"));
        properties.set("folder_id", ToolDefinitionReader.parameter("folder_id"));
        String description = operation.description();
        if (operation.name().equals("memories_get")) {
            description = "Read a document by its name. While the result has next_offset, there is more.";
            properties.remove("memory_id");
            properties.withObjectProperty("name").put("description", "The name, exactly as listed.");
            schema.withArrayProperty("required").add("name");
        } else if (operation.name().equals("memories_update")) {
            description =
                    "Replace a document's content, and with it its metadata or name if you give those. The earlier version is kept.";
            schema.withArrayProperty("required").add("content");
        }
        return new Operation(operation.name(), description, schema, operation.writes(), operation.annotations());
    }

    private static Operation ofAnyGraph(Operation operation) {
        ObjectNode schema = operation.inputSchema().deepCopy();
        schema.withObjectProperty("properties").set("graph", ToolDefinitionReader.parameter("graph_reference"));
        schema.withArrayProperty("required").add("graph");
        return new Operation(
                operation.name(), operation.description(), schema, operation.writes(), operation.annotations());
    }
}
